/** Windows ends a program that Ctrl-C interrupts with STATUS_CONTROL_C_EXIT. PowerShell reports it as a signed number. */
export function isWindowsControlC(exitCode: number | null): boolean {
  return exitCode !== null && exitCode >>> 0 === 0xc000_013a;
}
