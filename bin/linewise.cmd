@echo off
rem Starts Linewise, from a checkout or an unpacked release. docs\commands.md lists the variables.
setlocal DisableDelayedExpansion
set "LW_HOME=%~dp0.."

for %%j in (java.exe) do set "LW_JAVA=%%~$PATH:j"
if not defined JAVA_HOME goto found
set "LW_JAVA=%JAVA_HOME:"=%\bin\java.exe"
:found
if not defined LW_JAVA goto nojava
if not exist "%LW_JAVA%" goto nojava

rem In a variable, since on the command line a folder's last backslash would escape the quote.
set "CLASSPATH=%LW_HOME%\lib\*"
if not exist "%LW_HOME%\pom.xml" goto start
set "LW_TARGET=%LW_HOME%\linewise-cli\target"
set "CLASSPATH=%LW_TARGET%\*;%LW_TARGET%\lib\*"
if exist "%LW_TARGET%\lib.stamp" goto start
echo linewise: building; after a change to the sources, run mvn package 1>&2
call mvn -B -q -f "%LW_HOME%\pom.xml" -Dquick -Dbundle.skip -Dmaven.test.skip -pl linewise-cli -am package <nul 1>&2
if errorlevel 1 exit /b 1

:start
if defined HADOOP_CONF_DIR set "CLASSPATH=%CLASSPATH%;%HADOOP_CONF_DIR%"
set "LW_PLUGINS=false"
if defined LINEWISE_CLASSPATH set "LW_PLUGINS=true"
if defined LINEWISE_CLASSPATH set "CLASSPATH=%CLASSPATH%;%LINEWISE_CLASSPATH%"

rem Java refuses to start with two collectors chosen.
set LW_GIVEN=- %LINEWISE_OPTS% %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS% %_JAVA_OPTIONS%
set "LW_GIVEN=%LW_GIVEN:"=%"
set "LW_COLLECTOR="
if "%LW_GIVEN:GC=%"=="%LW_GIVEN%" set "LW_COLLECTOR=-XX:+UseSerialGC"

"%LW_JAVA%" %LW_COLLECTOR% -Xmn32m -XX:-UsePerfData -Xlog:disable -XX:+DisplayVMOutputToStderr ^
  -XX:+IgnoreUnrecognizedVMOptions --enable-native-access=ALL-UNNAMED ^
  -XX:Tier3MinInvocationThreshold=1 -XX:Tier3InvocationThreshold=1000 ^
  -XX:Tier4MinInvocationThreshold=2 -XX:Tier4BackEdgeThreshold=10000000 -XX:InlineSmallCode=800 ^
  --sun-misc-unsafe-memory-access=allow -Djdk.console=java.base -Dlinewise.plugins=%LW_PLUGINS% ^
  %LINEWISE_OPTS% dev.linewise.cli.Main %*
exit /b %ERRORLEVEL%

:nojava
echo linewise: Java was not found; install a JDK, 17 or newer, or set JAVA_HOME 1>&2
exit /b 1
