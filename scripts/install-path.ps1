# Puts `kreo` on this user's PATH, or takes it off again with -Remove. Needs no administrator.
param([switch]$Remove)

$ErrorActionPreference = 'Stop'

function Set-WindowsPath {
    $folder = Join-Path $PSScriptRoot 'bin'
    $key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')
    try {
        # Read unexpanded, so that entries such as %USERPROFILE%\bin are written back as they were.
        $path = [string]$key.GetValue('Path', '', 'DoNotExpandEnvironmentNames')
        $entries = @($path -split ';' | Where-Object { $_ -and $_.TrimEnd('\') -ne $folder })
        if (-not $Remove) { $entries += $folder }
        $key.SetValue('Path', [string]($entries -join ';'), 'ExpandString')
    } finally {
        $key.Close()
    }
    # Removing a variable that isn't there makes Windows tell open programs to read PATH again.
    [Environment]::SetEnvironmentVariable('KreoPathChanged', $null, 'User')
    $folder
}

function Set-UnixLink {
    $folder = Join-Path $HOME '.local/bin'
    $link = Join-Path $folder 'kreo'
    $existing = Get-Item -LiteralPath $link -Force -ErrorAction SilentlyContinue
    if ($existing -and "$($existing.Target)" -notlike '*/scripts/kreo') {
        throw "$link is another program's, and has been left as it is."
    }
    if ($existing) { Remove-Item -LiteralPath $link }
    if (-not $Remove) {
        [void][IO.Directory]::CreateDirectory($folder)
        [void][IO.File]::CreateSymbolicLink($link, (Join-Path $PSScriptRoot 'kreo'))
    }
    $folder
}

$folder = if ([Environment]::OSVersion.Platform -eq 'Win32NT') { Set-WindowsPath } else { Set-UnixLink }
if ($Remove) {
    Write-Output 'kreo is no longer on your PATH.'
} else {
    Write-Output "kreo is in $folder. Open a new terminal and run: kreo"
}
