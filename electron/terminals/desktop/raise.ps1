$ErrorActionPreference = 'SilentlyContinue'
$id = [int]$env:AIDE_NOTIFY_PID
$owner = $child = $null
for ($depth = 0; $id -and -not $owner -and $depth -lt 16; $depth++) {
  $process = Get-CimInstance Win32_Process -Filter "ProcessId = $id"
  # Ids are reused: a parent that is younger than its child is a stranger.
  if ($child -and $process.CreationDate -gt $child.CreationDate) { break }
  $owner = Get-Process -Id $id | Where-Object { $_.MainWindowHandle -ne 0 -and $_.Name -ne 'explorer' }
  $child = $process
  $id = $process.ParentProcessId
}
if (-not $owner -and $env:AIDE_NOTIFY_PROGRAM) {
  $owner = Get-Process -Name $env:AIDE_NOTIFY_PROGRAM | Where-Object { $_.MainWindowHandle -ne 0 } | Select-Object -First 1
}
if (-not $owner) { return $false }

# AppActivate leaves a minimized window as it is, and from the background may only flash its button.
try {
  Add-Type -Namespace AideNotify -Name Window -MemberDefinition (
    '[DllImport("user32.dll")] public static extern bool IsIconic(IntPtr window);' +
    '[DllImport("user32.dll")] public static extern bool OpenIcon(IntPtr window);' +
    '[DllImport("user32.dll")] public static extern bool SetWindowPos(IntPtr window, IntPtr after, int x, int y, int w, int h, uint flags);')
  $window = $owner.MainWindowHandle
  if ([AideNotify.Window]::IsIconic($window)) { $null = [AideNotify.Window]::OpenIcon($window) }
  # HWND_TOPMOST and then HWND_NOTOPMOST, with SWP_NOSIZE and SWP_NOMOVE, put it above the others in any case.
  foreach ($after in -1, -2) { $null = [AideNotify.Window]::SetWindowPos($window, [IntPtr]$after, 0, 0, 0, 0, 3) }
} catch {}
(New-Object -ComObject WScript.Shell).AppActivate($owner.Id)
