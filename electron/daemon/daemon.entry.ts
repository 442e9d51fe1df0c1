// The first task waits for the embedded daemon to load, so this file only prepares that.
import { enableCompileCache } from 'node:module';
import { statePaths } from '../platform/files/paths';

enableCompileCache(statePaths().compiled);
void import('./embedded');
