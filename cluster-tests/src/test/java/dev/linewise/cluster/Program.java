package dev.linewise.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A process, started as a user would. */
final class Program {
  record Outcome(int exit, String out, String err) {
    /** The same, as if the files had been named without their file system. */
    Outcome without(String uri) {
      return new Outcome(exit, out.replace(uri, ""), err.replace(uri, ""));
    }
  }

  private final Process process;
  private final Path folder;

  Program(Map<String, String> environment, List<String> command, Path folder) throws IOException {
    this.folder = folder;
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("(HADOOP|LINEWISE)_.*"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("LINEWISE_OPTS", "-XX:TieredStopAtLevel=1");
    builder.environment().putAll(environment);
    builder.redirectOutput(folder.resolve("out").toFile());
    process = builder.redirectError(folder.resolve("err").toFile()).start();
  }

  Outcome outcome() throws IOException, InterruptedException {
    assertThat(process.waitFor(TestCluster.PATIENCE_MINUTES, TimeUnit.MINUTES)).as("ends").isTrue();
    return new Outcome(
        process.exitValue(),
        Files.readString(folder.resolve("out")),
        Files.readString(folder.resolve("err")));
  }

  /** What it printed; it must succeed. */
  String output() throws IOException, InterruptedException {
    Outcome outcome = outcome();
    assertThat(outcome.exit()).as(outcome.err()).isZero();
    return outcome.out();
  }

  boolean hasEnded() {
    return !process.isAlive();
  }

  /** Sends it a signal that it handles as it does Ctrl-C. */
  Outcome terminate() throws IOException, InterruptedException {
    process.destroy();
    return outcome();
  }
}
