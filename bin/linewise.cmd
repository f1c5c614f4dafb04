@echo off
rem Starts Linewise, from a checkout or an unpacked release. docs\commands.md lists the variables.
setlocal DisableDelayedExpansion
set "LW_HOME=%~dp0.."
set "LW_JAVA=java"
if defined JAVA_HOME set "LW_JAVA=%JAVA_HOME%\bin\java"

set "LW_CLASSES=%LW_HOME%\lib\*"
if not exist "%LW_HOME%\pom.xml" goto start
set "LW_TARGET=%LW_HOME%\linewise-cli\target"
set "LW_CLASSES=%LW_TARGET%\*;%LW_TARGET%\lib\*"
if exist "%LW_TARGET%\lib.stamp" goto start
echo linewise: building; after a change to the sources, run mvn package 1>&2
call mvn -B -q -f "%LW_HOME%\pom.xml" -Dquick -Dbundle.skip -Dmaven.test.skip -pl linewise-cli -am package <nul 1>&2
if errorlevel 1 exit /b 1

:start
if defined HADOOP_CONF_DIR set "LW_CLASSES=%LW_CLASSES%;%HADOOP_CONF_DIR%"
set "LW_PLUGINS=false"
if defined LINEWISE_CLASSPATH set "LW_PLUGINS=true"
if defined LINEWISE_CLASSPATH set "LW_CLASSES=%LW_CLASSES%;%LINEWISE_CLASSPATH%"

"%LW_JAVA%" -Xmn32m -XX:-UsePerfData -Xlog:disable -XX:+DisplayVMOutputToStderr ^
  -XX:+IgnoreUnrecognizedVMOptions --enable-native-access=ALL-UNNAMED ^
  --sun-misc-unsafe-memory-access=allow -Djdk.console=java.base -Dlinewise.plugins=%LW_PLUGINS% ^
  %LINEWISE_OPTS% -cp "%LW_CLASSES%" dev.linewise.cli.Main %*
exit /b %ERRORLEVEL%
