package dev.linewise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.cli.S3Server.Request;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.io.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writing to a store whose renames are copies, and requests that fail. */
class StoreFaultsIT extends OnS3 {
  private static final String INPUT =
      " --header=false --columns=n,noise " + BUCKET + "/input/a.csv";
  private static final String BY = " --by=_line%3 --split-size=1m";

  @BeforeAll
  static void upload() throws IOException {
    put(Map.of("input/a.csv", lines(40_000)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "mapreduce"})
  void outputIsCopiedOnceAndMarkedLast(String engine) throws IOException {
    String folder = "written/" + engine;
    output("cat --engine=" + engine + " --out=" + BUCKET + "/" + folder + "/out" + BY + INPUT);

    List<String> copies = s3.requests(Request::isCopy);
    List<String> writes =
        s3.requests(request -> request.isWrite() && request.line().contains("/out/"));
    List<String> keys = keys(folder);
    assertThat(keys).contains("out/_SUCCESS").allMatch(key -> key.startsWith("out/"));
    assertThat(copies).hasSize(keys.size() - 1).hasSizeGreaterThanOrEqualTo(3);
    assertThat(writes).last().asString().contains("/out/_SUCCESS");
    assertThat(output("stats --value=n " + BUCKET + "/" + folder + "/out"))
        .contains("\n40000\t800020000\t");
  }

  @ParameterizedTest
  @CsvSource({
    "local, .linewise-unfinished-[^/]*/line-mod-3%3D1/",
    "local, /out/line-mod-3%3D2/",
    "local, /out/_SUCCESS",
    "mapreduce, line-mod-3%3D1/part-00001",
    "mapreduce, /out/line-mod-3%3D2/"
  })
  void aFailedWriteLeavesNothing(String engine, String refusedKey) throws IOException {
    s3.refuse(
        request -> request.isWrite() && Pattern.compile(refusedKey).matcher(request.line()).find());
    Result result = run("cat --engine=" + engine + " --out=" + BUCKET + "/failed/out" + BY + INPUT);
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).hasLineCount(1).doesNotContain("unexpected");
    assertThat(keys("failed")).isEmpty();
  }

  @Test
  void aDroppedConnectionIsTakenUpAgain() {
    s3.cutAt(1 << 20);
    assertThat(output("stats --value=n" + INPUT)).contains("\n40000\t800020000\t");
  }

  @Test
  void aRefusedListingOrReadIsAnError() {
    for (Predicate<Request> refused :
        List.<Predicate<Request>>of(Request::isList, Request::isRead)) {
      s3.refuse(refused);
      Result result = run("count " + BUCKET + "/input");
      assertThat(result.exit()).isEqualTo(1);
      assertThat(result.err())
          .hasLineCount(1)
          .startsWith(BUCKET + "/input")
          .contains("permission denied");
    }
  }

  @Test
  void anObjectThatIsReplacedWhileItIsReadIsAnError() throws IOException {
    byte[] text = lines(40_000);
    put(Map.of("busy/a.txt", text));
    DataFile listed = new HadoopStorage(conf()).list(BUCKET + "/busy").get(0);
    try (InputStream in = listed.open(0, listed.length())) {
      assertThat(in.read()).isEqualTo('1');
      text[text.length / 2]++;
      put(Map.of("busy/a.txt", text));
      assertThatThrownBy(in::readAllBytes)
          .hasMessageContaining("the file changed while it was read");
    }
  }

  @Test
  void rejectsReplaceAnEarlierList() throws IOException {
    for (String bad : List.of("x", "y")) {
      put(Map.of("rejected/in/a.csv", ("n,m\n1,1\n2,2\n" + bad + "\n").getBytes(UTF_8)));
      String rejects = BUCKET + "/rejected/r.tsv";
      output("count --on-error=skip --rejects=" + rejects + " " + BUCKET + "/rejected/in");
      assertThat(output("cat --fields=line,text " + rejects)).endsWith("4\t" + bad + "\n");
    }
    assertThat(keys("rejected")).containsExactly("in/a.csv", "r.tsv");
  }
}
