import { createElement, useEffect, useState, type ReactNode } from 'react';
import type { Route } from '../../shared/api/app';
import { Toasts } from '../inbox/Toasts';
import { DaemonOffers } from '../machines/DaemonOffers';
import { MachinesDialog } from '../machines/MachinesDialog';
import { Palette } from '../palette/Palette';
import { InputsDialog } from '../tasks/InputsDialog';
import { runTask } from '../tasks/run';
import { act, useCall, usePush } from '../ui/api';
import { Confirmation } from '../ui/Confirmation';
import { useKeys } from '../ui/useKeys';
import { keepUndoOfApp } from '../undo/stack';
import { AppMenu } from './AppMenu';
import { KeysDialog } from './KeysDialog';
import { NoticeBar } from './NoticeBar';
import './shell.css';
import { ToastOffer } from './ToastOffer';
import { TopBar } from './TopBar';
import { ViewBoundary } from './ViewBoundary';
import { VIEW_NAMES, VIEWS } from './views';

export function App(): ReactNode {
  const [route, navigate] = useState<Route>();
  const [showsKeys, setShowsKeys] = useState(false);
  const [showsPalette, setShowsPalette] = useState(false);
  const status = useCall('status', {}, ['status', 'inbox', 'settings', 'workspaces']).data;

  const pid = status?.pid;
  useEffect(() => void (pid && keepUndoOfApp(pid)), [pid]);

  usePush((push) => {
    if (push.kind === 'navigate') navigate(push.route);
  });
  useEffect(() => {
    void act('initialRoute', {}).then((reply) =>
      navigate((pushed) => pushed ?? (reply.ok ? reply.data : { view: 'inbox' })),
    );
  }, []);

  useEffect(() => {
    if (!route) return;
    const { view, notificationId, jobId } = route;
    void act('noteRoute', { view, notificationId, jobId });
    if (route.task) void runTask(route.task);
  }, [route]);
  useKeys({
    '?': () => setShowsKeys(true),
    'Mod+k': () => setShowsPalette(true),
    'Mod+,': () => navigate({ view: 'settings' }),
    ...Object.fromEntries(VIEW_NAMES.map((view, index) => [`Mod+${index + 1}`, () => navigate({ view })])),
  });

  if (!route) return null;
  const view = VIEWS[route.view].component;
  return (
    <div className="app">
      <header>
        <TopBar route={route} navigate={navigate} status={status} onSearch={() => setShowsPalette(true)}>
          <AppMenu pausedUntil={status?.pausedUntil ?? null} onShowKeys={() => setShowsKeys(true)} />
        </TopBar>
        <DaemonOffers />
      </header>
      <main>
        <ViewBoundary key={route.view}>{createElement(view, { route, navigate })}</ViewBoundary>
        <Toasts route={route} navigate={navigate} />
        <NoticeBar />
        <div id="menus" />
      </main>
      {status && <ToastOffer status={status} />}
      {showsPalette && (
        <Palette
          navigate={navigate}
          views={VIEW_NAMES.map((view) => ({ view, ...VIEWS[view] }))}
          onShowKeys={() => setShowsKeys(true)}
          onClose={() => setShowsPalette(false)}
        />
      )}
      <InputsDialog />
      <MachinesDialog />
      <Confirmation />
      {showsKeys && <KeysDialog onClose={() => setShowsKeys(false)} />}
    </div>
  );
}
