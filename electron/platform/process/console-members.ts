/** A PowerShell script that prints the ids of the processes on the console of AIDE_NOTIFY_PID, if that console is its own. */
export const CONSOLE_MEMBERS = `$ErrorActionPreference = 'Stop'
$leader = Get-Process -Id $env:AIDE_NOTIFY_PID
$kernel = Add-Type -PassThru -Name Kernel -Namespace AideNotify -MemberDefinition @'
[DllImport("kernel32.dll")] public static extern bool FreeConsole();
[DllImport("kernel32.dll")] public static extern bool AttachConsole(int id);
[DllImport("kernel32.dll")] public static extern int GetConsoleProcessList([Out] int[] ids, int length);
'@
$output = [Console]::Out
$ids = [int[]]::new(4096)
$null = $kernel::FreeConsole()
if (-not $kernel::AttachConsole($leader.Id)) { exit }
$count = $kernel::GetConsoleProcessList($ids, $ids.Length)
$null = $kernel::FreeConsole()

$members = @($ids[0..($count - 1)] | Where-Object { $_ -and $_ -ne $PID } |
  ForEach-Object { Get-Process -Id $_ -ErrorAction SilentlyContinue })
# An older process, such as the user's shell, shows that the leader is only a guest there.
if (-not ($members | Where-Object { -not ($_.StartTime -ge $leader.StartTime) })) {
  $output.WriteLine($members.Id -join ' ')
}
`;
