// Only some projects need these, and every start would wait for them.
/* eslint-disable @typescript-eslint/no-require-imports -- detection is synchronous */

export const tinyglobby = (): typeof import('tinyglobby') =>
  require('tinyglobby') as typeof import('tinyglobby');
export const toml = (): typeof import('smol-toml') => require('smol-toml') as typeof import('smol-toml');
export const yaml = (): typeof import('yaml') => require('yaml') as typeof import('yaml');
