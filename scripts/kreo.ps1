# Runs Kreo from this checkout, and installs what it needs on first use.

# Under 'Stop', Windows PowerShell takes anything written to stderr for a failure.
$ErrorActionPreference = 'Continue'
$bootstrap = Join-Path $PSScriptRoot 'bootstrap.py'

# Each is tried, because `python` may be an old one or only the Microsoft Store's advertisement.
foreach ($name in 'py', 'python', 'python3') {
    if (-not (Get-Command $name -CommandType Application -ErrorAction SilentlyContinue)) { continue }
    & $name -S -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>$null
    if ($LASTEXITCODE -ne 0) { continue }
    if ($MyInvocation.ExpectingInput) {
        $OutputEncoding = New-Object System.Text.UTF8Encoding $false
        $input | & $name $bootstrap @args
    } else {
        & $name $bootstrap @args
    }
    exit $LASTEXITCODE
}
[Console]::Error.WriteLine('Kreo needs Python 3.11 or newer. Get it from https://www.python.org/downloads/.')
exit 1
