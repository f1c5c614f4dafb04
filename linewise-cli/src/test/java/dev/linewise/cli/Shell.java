package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Runs scripts as a user would, with the checkout's launcher on the path. */
final class Shell {
  static final Path CHECKOUT = Path.of("").toAbsolutePath().getParent();

  private Shell() {}

  static Result run(Path folder, String script) throws IOException, InterruptedException {
    // In a file, so that the script's text does not depend on this process's locale.
    Path logs = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "shell");
    Path file = Files.writeString(logs.resolve("script"), script);
    ProcessBuilder builder =
        new ProcessBuilder("sh", file.toString())
            .directory(folder.toFile())
            .redirectOutput(logs.resolve("out").toFile())
            .redirectError(logs.resolve("err").toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("LINEWISE_.*|HADOOP_CONF_DIR|.*JAVA_.*OPTIONS"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder
        .environment()
        .put("PATH", CHECKOUT.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    Process process = builder.start();
    process.getOutputStream().close();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("ends: " + script).isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    return new Result(
        process.exitValue(),
        Files.readString(logs.resolve("out")),
        Files.readString(logs.resolve("err")));
  }
}
