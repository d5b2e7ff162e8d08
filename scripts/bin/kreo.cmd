@rem This folder goes on PATH, not its parent: there PowerShell would pick kreo.ps1, which
@rem Windows refuses to run by default.
@"%~dp0..\kreo.cmd" %*
