package dev.linewise.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;

/** A test on the one cluster, which starts with the first test and stops after the last. */
@ExtendWith(OnCluster.Starter.class)
abstract class OnCluster {
  static final Path HOME = Path.of(System.getProperty("linewise.home")).normalize();

  static TestCluster cluster;

  @TempDir Path folder;

  private final List<Program> programs = new ArrayList<>();
  private int earlierJobs;

  static final class Starter implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
      cluster =
          context
              .getRoot()
              .getStore(ExtensionContext.Namespace.GLOBAL)
              .getOrComputeIfAbsent(TestCluster.class, key -> start(), TestCluster.class);
    }

    private static TestCluster start() {
      try {
        return new TestCluster("open", new Configuration(false));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @BeforeEach
  void countEarlierJobs() {
    earlierJobs = cluster.applications().size();
  }

  @AfterEach
  void noScratchIsLeft() throws Exception {
    for (Program program : programs) {
      program.terminate();
    }
    assertThat(cluster.scratchFolders()).isEmpty();
  }

  /** The jobs that this test has submitted. */
  List<RMApp> jobs() {
    return cluster.applications().stream().skip(earlierJobs).toList();
  }

  List<String> jobNames() {
    return jobs().stream().map(RMApp::getName).toList();
  }

  Program start(Map<String, String> environment, List<String> command) throws IOException {
    Program program = new Program(environment, command, Files.createTempDirectory(folder, "run"));
    programs.add(program);
    return program;
  }

  /** Starts {@code bin/linewise} with no cluster in sight. */
  Program alone(String words, Object... more) throws IOException {
    return start(Map.of(), command(words, more));
  }

  /** Starts {@code bin/linewise} with {@code HADOOP_CONF_DIR} set. */
  Program linewise(String words, Object... more) throws IOException {
    return start(Map.of("HADOOP_CONF_DIR", cluster.confDir().toString()), command(words, more));
  }

  private static List<String> command(String words, Object... more) {
    List<String> command = new ArrayList<>(List.of(HOME.resolve("bin/linewise").toString()));
    command.addAll(List.of(words.split(" ")));
    Stream.of(more).map(Object::toString).forEach(command::add);
    return command;
  }

  /** A file whose line N, from 1, is what the function gives for N. */
  Path lines(String name, int count, IntFunction<String> line) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, IntStream.rangeClosed(1, count).mapToObj(line).toList());
  }

  /** The lines of the files below a folder, in the order of their paths. */
  static List<String> linesBelow(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
        if (!file.getFileName().toString().startsWith(".")) {
          lines.addAll(Files.readAllLines(file));
        }
      }
    }
    return lines;
  }
}
