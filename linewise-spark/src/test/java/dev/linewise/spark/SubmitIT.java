package dev.linewise.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** spark-submit, from a Spark that holds nothing of ours, with the bundle added by --jars. */
class SubmitIT {
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  @TempDir Path folder;

  @Test
  void theBundleIsAllThatAJobNeeds() throws Exception {
    Files.createDirectory(folder.resolve("mixed"));
    Files.writeString(folder.resolve("mixed/a.csv"), "n,t\n" + numbered("%d,\"a\nb\"\n"));
    Files.writeString(
        folder.resolve("mixed/b.xml"), "<all>" + numbered("<r><n>%d</n></r>") + "</all>");
    // Spark has a zstd library of its own, which comes before the bundle's.
    try (OutputStream out =
        new ZstdOutputStream(Files.newOutputStream(folder.resolve("mixed/c.jsonl.zst")))) {
      out.write(numbered("{\"n\":%d}\n").getBytes(UTF_8));
    }
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("mixed/d.zip")))) {
      zip.putNextEntry(new ZipEntry("e.jsonl.xz"));
      try (OutputStream out =
          new XZOutputStream(CloseShieldOutputStream.wrap(zip), new LZMA2Options(0))) {
        out.write(numbered("{\"n\":%d}\n").getBytes(UTF_8));
      }
      zip.putNextEntry(new ZipEntry("f.jsonl.lz4"));
      try (OutputStream out = new LZ4FrameOutputStream(CloseShieldOutputStream.wrap(zip))) {
        out.write(numbered("{\"n\":%d}\n").getBytes(UTF_8));
      }
    }
    Files.writeString(
        folder.resolve("numbers.txt"), numbered("%d\n").replace("\n700\n", "\nbad\n"));

    boolean newest = !System.getProperty("linewise.spark.version").startsWith("3.");
    submit(newest ? "local-cluster[2,1,1024]" : "local[2]");

    assertThat(Files.readAllLines(folder.resolve("results")))
        .containsExactly("5000 5000 2000", "999 999", "4 1000 [700:bad]");
    try (Stream<Path> files = Files.walk(folder.resolve("rejects"))) {
      assertThat(files.filter(file -> file.getFileName().toString().startsWith("numbers")))
          .singleElement()
          .satisfies(list -> assertThat(list).content().contains("numbers.txt\t700\t"));
    }
  }

  private void submit(String master) throws Exception {
    Path home = sparkHome();
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", home.resolve("jars") + File.separator + "*"));
    command.addAll(List.of("org.apache.spark.deploy.SparkSubmit", "--master", master));
    for (String setting :
        List.of(
            "spark.ui.enabled=false",
            "spark.driver.host=127.0.0.1",
            "spark.executor.extraJavaOptions=" + QUICK_JVM)) {
      command.addAll(List.of("--conf", setting));
    }
    command.addAll(List.of("--jars", System.getProperty("linewise.bundle")));
    command.addAll(List.of("--class", SubmittedJob.class.getName(), applicationJar().toString()));
    Path log = folder.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("SPARK_HOME", home.toString());
    Process process = builder.start();
    try {
      boolean succeeded = process.waitFor(5, TimeUnit.MINUTES) && process.exitValue() == 0;
      assertThat(succeeded).as(Files.readString(log)).isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private Path sparkHome() throws IOException {
    Path jars = Files.createDirectories(folder.resolve("spark/jars"));
    String[] classPath = System.getProperty("java.class.path").split(File.pathSeparator);
    for (int i = 0; i < classPath.length; i++) {
      Path jar = Path.of(classPath[i]);
      if (Files.isRegularFile(jar) && !jar.getFileName().toString().startsWith("linewise")) {
        Files.createSymbolicLink(jars.resolve(i + "-" + jar.getFileName()), jar);
      }
    }
    return jars.getParent();
  }

  private Path applicationJar() throws IOException {
    String entry = SubmittedJob.class.getName().replace('.', '/') + ".class";
    Path jar = folder.resolve("job.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        var in = SubmittedJob.class.getResourceAsStream("/" + entry)) {
      out.putNextEntry(new JarEntry(entry));
      in.transferTo(out);
    }
    return jar;
  }

  private static String numbered(String template) {
    return IntStream.rangeClosed(1, 1000)
        .mapToObj(n -> template.replace("%d", Integer.toString(n)))
        .collect(joining());
  }
}
