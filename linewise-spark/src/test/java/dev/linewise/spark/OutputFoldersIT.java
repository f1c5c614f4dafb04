package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.io.storage.Staged;
import dev.linewise.internal.op.write.Encoding;
import dev.linewise.internal.op.write.FolderLayout;
import dev.linewise.internal.op.write.FolderSink;
import dev.linewise.internal.op.write.GroupFiles;
import dev.linewise.internal.op.write.TextFormat;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.Inputs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The folders of {@code cat --out --by}, as Spark's own readers see them. */
class OutputFoldersIT extends SparkTestBase {
  private static final List<String> ASCII =
      List.of(
          "Oslo",
          "a/b",
          "50%",
          "%41",
          "a=b",
          "a:b",
          "a b ",
          "end.",
          "tab\t",
          "[*]",
          "a+b",
          "__HIVE_DEFAULT_PARTITION__x",
          "\u0085");
  private static final List<String> OTHERS =
      List.of("Zürich", "北京", "😀", "\u202a+47 1\u202c", "a\u2028b", "no\u00a0break");

  @Test
  void sparkReadsEveryKeyBack() throws IOException {
    List<String> keys = new ArrayList<>(ASCII);
    // Hadoop reaches other names only where the locale has them.
    if (System.getProperty("sun.jnu.encoding").equals("UTF-8")) {
      keys.addAll(OTHERS);
    }
    keys.add("");
    StringBuilder csv = new StringBuilder("n,city\n");
    List<String> expected = new ArrayList<>();
    for (String key : keys) {
      csv.append(expected.size()).append(",\"").append(key).append("\"\n");
      expected.add(expected.size() + "|" + (key.isEmpty() ? null : key));
    }
    String out = writeByCity(write("in.csv", csv));

    assertThat(texts(spark.read().option("header", true).csv(out), "n", "city"))
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(texts(linewise().load(out), "n", "city"))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void foldersOfTheFirstReleaseStillRead() {
    write("old/city=/part-00000.csv", "n,city\n1,\n");
    write("old/city=a%E2%80%AEb/part-00000.csv", "n,city\n2,a\u202eb\n");
    write("old/city=Oslo/part-00000.csv", "n,city\n3,Oslo\n");
    write("old/_SUCCESS", "");
    assertThat(texts(linewise().load(folder + "/old"), "n", "coalesce(city, '')"))
        .containsExactlyInAnyOrder("1|", "2|a\u202eb", "3|Oslo");
  }

  private String writeByCity(String input) throws IOException {
    LocalStorage storage = new LocalStorage();
    FolderLayout layout = new FolderLayout(TextFormat.of(Encoding.CSV, List.of("n")), "city");
    String out = folder + "/out";
    try (Staged staged = Staged.newFolder(storage, out);
        GroupFiles files = new GroupFiles(staged, "part", layout, 1)) {
      new Pipeline(
              new Inputs(OptionSyntax.PLAIN).resolve(List.of(input), storage),
              layout.withKey(Query.of(List.of("n"))))
          .run(() -> new FolderSink(layout, files));
      files.finish();
      staged.publishFolder();
    }
    return out;
  }
}
