@echo off
rem Runs Kreo from this checkout, and installs what it needs on first use.
setlocal

rem Each is tried, because `python` may be an old one or only the Microsoft Store's advertisement.
set "interpreter=py -3"
call :try_interpreter
if %errorlevel% equ 0 goto run
set "interpreter=python"
call :try_interpreter
if %errorlevel% equ 0 goto run
set "interpreter=python3"
call :try_interpreter
if %errorlevel% equ 0 goto run
echo Kreo needs Python 3.11 or newer. Get it from https://www.python.org/downloads/. 1>&2
exit /b 1

:try_interpreter
call %interpreter% -S -c "import sys; sys.exit(sys.version_info < (3, 11))" <nul >nul 2>nul
exit /b %errorlevel%

:run
%interpreter% "%~dp0bootstrap.py" %*
exit /b %errorlevel%
