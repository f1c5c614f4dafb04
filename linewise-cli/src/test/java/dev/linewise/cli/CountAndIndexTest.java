package dev.linewise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.cli.engine.CommandStorage;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;

class CountAndIndexTest extends InFolder {
  @Test
  void linesAreAllPhysicalLinesAndRecordsOnlyGoodOnes() throws IOException {
    write("a.csv", "a,b\n\"1\n2\",3\n\nbad\ntotal\n");
    write("b.txt", "");
    Result result = Result.of("count", "--skip-footer=1", "--on-error=skip", folder);
    assertThat(relative(result.out()))
        .isEqualTo("_file\tlines\trecords\na.csv\t6\t1\nb.txt\t0\t0\n");
    assertThat(result.error(0)).contains("skipped 1 bad record");
  }

  @Test
  void aTagThatMatchesNothingFailsWithAnIndexToo() throws IOException {
    Path file = write("a.xml", "<d>" + "<r/>\n".repeat(50_000) + "</d>");
    assertThat(Result.of("index", "--tag=row", file).quietOut()).contains(".lwi");
    assertThat(Result.of("count", "--tag=row", file).error(1)).contains("no record has the tag");
  }

  @Test
  void anIndexGivesTheSameCountUntilTheFileChanges() throws IOException {
    Path file = write("a.csv", "a,b\n" + "1,2\n".repeat(50_000));
    assertThat(relative(Result.of("index", file).quietOut()))
        .isEqualTo("_file\tlines\tindex\na.csv\t50001\t.a.csv.lwi\n");
    assertThat(Result.of("count", file).quietOut()).endsWith("\t50001\t50000\n");
    Files.writeString(file, "bad\n", StandardOpenOption.APPEND);
    assertThat(Result.of("count", file).error(1)).contains("a.csv:50002: ");
    Result.of("index", file).quietOut();
    assertThat(Result.of("count", file).error(1)).contains("a.csv:50002: ");
  }

  @Test
  void aRangeOfLinesStopsEarlyAndSeeksByTheIndex() throws IOException {
    Path file = write("a.txt", ("x".repeat(99) + "\n").repeat(200_000));
    assertThat(bytesReadForLine(file, 10)).isLessThan(3 << 20);
    assertThat(bytesReadForLine(file, 190_000)).isGreaterThan(18_000_000);
    Result.of("index", file).quietOut();
    assertThat(bytesReadForLine(file, 190_000)).isLessThan(3 << 20);
    assertThat(Result.of("cat", "--lines=190000", "--fields=_line,_offset", file).quietOut())
        .endsWith("190000\t18999900\n");
  }

  @Test
  void aFileThatCannotBeReadToItsEndGetsNoIndex() throws IOException {
    assertThat(Result.of("index", write("a.csv", "a,b\n1,2\n\"open\n")).error(1))
        .contains("a.csv:3: ");
    assertThat(tree(folder)).containsExactly("a.csv");
  }

  @Test
  void localFilesUseHadoopsCodecs() throws IOException {
    try (OutputStream bzip2 =
            new BZip2CompressorOutputStream(Files.newOutputStream(folder.resolve("a.BZ2")));
        OutputStream deflate =
            new DeflaterOutputStream(Files.newOutputStream(folder.resolve("b.deflate")))) {
      bzip2.write("1\n2\n".getBytes(UTF_8));
      deflate.write("3\n".getBytes(UTF_8));
    }
    assertThat(relative(Result.of("count", folder).quietOut()))
        .endsWith("a.BZ2\t2\t2\nb.deflate\t1\t1\n");
    assertThat(first(folder).layout().splits()).isTrue();
  }

  private static long bytesReadForLine(Path path, long line) {
    InputFile file = first(path);
    new Scan(List.of(file), Query.of(List.of()).onLines(line, line), 1)
        .run(() -> rows -> {}, bad -> {});
    return file.bytesRead();
  }

  private static InputFile first(Path path) {
    return new Inputs(OptionSyntax.PLAIN)
        .resolve(List.of(path.toString()), new CommandStorage(Map.of(), note -> {}))
        .get(0);
  }
}
