import { z } from 'zod';
import { SETTINGS, type SettingKey } from '../../shared/settings';

export function valueSchema(name: SettingKey): z.ZodType {
  const schema: z.ZodType = SETTINGS[name].schema;
  return schema instanceof z.ZodNullable ? (schema.unwrap() as z.ZodType) : schema;
}

/** Only an enum or a list of one has choices. */
export function choicesOf(name: SettingKey): { value: string; label: string }[] {
  const schema = valueSchema(name);
  const one = schema instanceof z.ZodArray ? schema.element : schema;
  if (!(one instanceof z.ZodEnum)) return [];
  return one.options.map(String).map((value) => ({
    value,
    label: SETTINGS[name].choices?.[value] ?? value.charAt(0).toUpperCase() + value.slice(1),
  }));
}
