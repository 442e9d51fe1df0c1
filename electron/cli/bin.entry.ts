#!/usr/bin/env node
// The `aide-notify` command. It runs under whichever Node is first on PATH, so it is built for very old ones too.
import { requireIn } from './code-cache';

const OLDEST_NODE = 20;

if (parseInt(process.versions.node) >= OLDEST_NODE)
  requireIn(__dirname, (id) => module.require(id))('./cli-main.cjs');
else void import('./old-node').then(({ runOnOldNode }) => runOnOldNode(OLDEST_NODE, __filename));
