import { SearchX } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { APP_NAME } from '../../shared/identity';
import {
  SETTING_SECTIONS,
  SETTINGS,
  type SettingKey,
  type Settings,
  type SettingSection,
} from '../../shared/settings';
import { useCall } from '../ui/api';
import { Banner } from '../ui/Banner';
import { EmptyState } from '../ui/EmptyState';
import { Fold } from '../ui/Fold';
import { matchesWords } from '../ui/matches';
import { Page, Section } from '../ui/Page';
import { SearchField } from '../ui/SearchField';
import { SidebarLayout } from '../ui/Sidebar';
import { useStore } from '../ui/store';
import { useKeys } from '../ui/useKeys';
import { useWide } from '../ui/useWide';
import { settingsPlace, SHOWN_KEYS } from './place';
import { SECTION_PARTS } from './sections';
import { SettingControl } from './SettingControl';
import './settings.css';

const SECTIONS = Object.keys(SETTING_SECTIONS) as SettingSection[];

const keysIn = (section: SettingSection): SettingKey[] =>
  SHOWN_KEYS.filter((key) => SETTINGS[key].section === section);
const controls = (keys: SettingKey[], settings: Settings): ReactNode =>
  keys.map((key) => <SettingControl key={key} name={key} settings={settings} />);

export function SettingsView(): ReactNode {
  const { data: settings, error } = useCall('getSettings', {}, ['settings']);
  const version = useCall('status', {}).data?.version;
  const { section, search = '' } = useStore(settingsPlace);
  const searching = search.trim() !== '';
  const field = useRef<HTMLInputElement>(null);
  const focusSearch = (): void => field.current?.select();
  useKeys({ '/': focusSearch, 'Mod+f': focusSearch });

  return (
    <SidebarLayout
      label="Settings sections"
      items={SECTIONS.map((key) => ({ key, title: SETTING_SECTIONS[key], icon: SECTION_PARTS[key].icon }))}
      current={searching ? undefined : section}
      onSelect={(key) => settingsPlace.set({ section: key as SettingSection })}
      header={
        <SearchField
          ref={field}
          label="Search settings"
          placeholder="Search settings"
          value={search}
          onChange={(text) => settingsPlace.set({ section, search: text })}
        />
      }
      footer={useWide() && <span className="settings-version muted">{`${APP_NAME} ${version ?? ''}`}</span>}
    >
      {error && <Banner severity="error">{error}</Banner>}
      {settings &&
        (searching ? (
          <Results search={search} settings={settings} />
        ) : (
          <SectionPage key={section} section={section} settings={settings} />
        ))}
    </SidebarLayout>
  );
}

function SectionPage({ section, settings }: { section: SettingSection; settings: Settings }): ReactNode {
  const { describe, lead } = SECTION_PARTS[section];
  const usual = keysIn(section).filter((key) => !SETTINGS[key].advanced);
  const advanced = keysIn(section).filter((key) => SETTINGS[key].advanced);
  return (
    <Page title={SETTING_SECTIONS[section]} description={describe?.(settings)}>
      {lead}
      {controls(usual, settings)}
      {advanced.length > 0 && <Fold title="Advanced">{controls(advanced, settings)}</Fold>}
    </Page>
  );
}

function Results({ search, settings }: { search: string; settings: Settings }): ReactNode {
  const found = SECTIONS.map((section) => {
    const title = SETTING_SECTIONS[section];
    const { lead, keywords } = SECTION_PARTS[section];
    return {
      title,
      lead: matchesWords(search, title, keywords) && lead,
      keys: keysIn(section).filter((key) =>
        matchesWords(search, title, key, SETTINGS[key].label, SETTINGS[key].help),
      ),
    };
  }).filter(({ lead, keys }) => Boolean(lead) || keys.length > 0);

  return (
    <Page title="Search results">
      {found.map(({ title, lead, keys }) => (
        <Section key={title} title={title}>
          {lead}
          {controls(keys, settings)}
        </Section>
      ))}
      {found.length === 0 && (
        <EmptyState icon={SearchX} title="No setting matches">
          Try fewer words, or the key that <code>aide-notify config</code> uses.
        </EmptyState>
      )}
    </Page>
  );
}
