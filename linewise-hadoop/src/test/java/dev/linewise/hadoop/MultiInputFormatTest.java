package dev.linewise.hadoop;

import static dev.linewise.hadoop.Tasks.job;
import static dev.linewise.hadoop.Tasks.read;
import static dev.linewise.hadoop.Tasks.splits;
import static dev.linewise.hadoop.Tasks.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.ReadOptions;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MultiInputFormatTest {
  private static final String KEY_VALUE = KeyValueTextInputFormat.class.getName();

  private final MultiInputFormat format = new MultiInputFormat();
  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws Exception {
    write(folder, "web/deep/a.xml", "<all>\n<order><town>Oslo</town></order>\n</all>");
    write(folder, "shop/2026/a.csv", "city;n\nRome;1\n");
    write(folder, "shop/2027/b.csv", "n;city\n\n2;Bern\n");
    write(folder, "a,b/[c].txt", "k=v\n");
  }

  @Test
  void inputsFromJavaShareASchemaThoughPathsHaveBracesAndCommas() throws Exception {
    Job job = Job.getInstance(job(null, 5));
    MultiInputFormat.configure(job)
        .input("web", path("web"), ReadOptions.xml("order").withField("city", "town"))
        .input("shop", path("shop/{2026,2027}/*.csv"), ReadOptions.csv().withDelimiter(";"))
        .input(
            "pairs", path("a,b"), ReadOptions.kv().withDelimiter("=").withField("city", "value"));
    assertThat(cities((JobConf) job.getConfiguration()))
        .containsExactly(
            "pairs [c].txt:1 v", "shop a.csv:2 Rome", "shop b.csv:3 Bern", "web a.xml:2 Oslo");
  }

  @Test
  void keysAloneRouteTheJobsFilesAndLeaveTheRestToTheirSuffix() throws Exception {
    JobConf job =
        job(
            folder + "/web," + folder + "/shop",
            5,
            "linewise.input.web.match=*.xml",
            "linewise.input.web.tag=order",
            "linewise.input.web.field.city=town");
    assertThat(cities(job))
        .containsExactly("web a.xml:2 Oslo", "null a.csv:2 Rome", "null b.csv:3 Bern");
  }

  @Test
  void aPathGivenToTwoInputsIsReadByBoth() throws Exception {
    JobConf job =
        job(
            null,
            5,
            "linewise.input.rows.path=" + path("shop/2026"),
            "linewise.input.text.path=" + path("shop/2026"),
            "linewise.input.text.format=lines");
    assertThat(read(format, job)).containsExactly("2:Rome;1", "1:city;n", "2:Rome;1");
  }

  @Test
  void onlyFilesOfOneInputShareATask() throws Exception {
    JobConf job =
        job(
            folder,
            1 << 20,
            "linewise.pack=true",
            "linewise.format=lines",
            "linewise.input.a.match=a.*");
    assertThat(splits(format, job)).hasSize(2);
    assertThat(read(format, job)).hasSize(9);
  }

  @Test
  void theBuilderPacksSmallFilesAndSetsTheOptionsOfTheJob() throws Exception {
    Job job = Job.getInstance(job(folder, 1 << 20));
    JobInputs inputs = MultiInputFormat.configure(job).options(ReadOptions.lines());
    JobConf conf = (JobConf) job.getConfiguration();
    assertThat(splits(format, conf)).hasSizeGreaterThan(1);
    List<String> apart = read(format, conf);
    inputs.packSmallFiles();
    assertThat(splits(format, conf)).singleElement().isInstanceOf(CombineFileSplit.class);
    assertThat(read(format, conf)).hasSize(9).isEqualTo(apart);
  }

  @Test
  void anotherInputFormatGetsItsOwnFilesSettingsAndTypes() throws Exception {
    String separator = "mapreduce.input.keyvaluelinerecordreader.key.value.separator";
    JobConf job =
        job(
            folder + "/a\\,b," + folder + "/shop/2026",
            3,
            "linewise.input.equals.match=*.txt",
            "linewise.input.equals.inputformat=" + KEY_VALUE,
            "linewise.input.equals.conf." + separator + "==",
            "linewise.input.semi.path=" + folder + "/shop/2026",
            "linewise.input.semi.inputformat=" + KEY_VALUE,
            "linewise.input.semi.conf." + separator + "=;",
            "linewise.input.none.match=*.seq",
            "linewise.input.none.inputformat=" + KEY_VALUE);
    assertThat(read(format, job)).containsExactly("k:v", "city:n", "Rome:1");
  }

  @ParameterizedTest
  @CsvSource({
    "linewise.input.a.mapper=no.Such, linewise.input.a.mapper cannot be 'no.Such'",
    "linewise.input.a.inputformat=java.lang.String, subclass of org.apache.hadoop.mapreduce.InputFormat",
    "linewise.input.b.mapper=org.apache.hadoop.mapreduce.Mapper, has a mapper but no files",
    "linewise.input.b.tag=order, input 'b' has no files",
    "linewise.input.a.delimeter=;, did you mean delimiter",
    "linewise.input.a.path=/no/such, Input path does not exist"
  })
  void aWrongKeyIsRefusedBeforeAnyTask(String setting, String message) {
    JobConf job = job(null, 5, "linewise.input.a.path=" + path("shop"), setting);
    assertThatThrownBy(() -> splits(format, job)).hasMessageContaining(message);
  }

  @Test
  void whatWouldBeDroppedQuietlyIsRefused() throws Exception {
    assertThatThrownBy(() -> splits(format, job(null, 5))).hasMessageContaining("no input paths");

    JobConf foreign =
        job(folder, 5, "linewise.input.a.inputformat=" + KEY_VALUE, "linewise.input.a.delimiter==");
    assertThatThrownBy(() -> splits(format, foreign))
        .hasMessageContaining("linewise.input.a.conf.KEY");

    JobInputs inputs =
        MultiInputFormat.configure(Job.getInstance(job(null, 5)))
            .input("a", path("web"), ReadOptions.lines());
    assertThatThrownBy(() -> inputs.input("a", path("shop"), ReadOptions.csv()))
        .hasMessageContaining("given twice");

    JobConf job =
        job(
            null,
            5,
            "linewise.input.a.path=" + path("shop"),
            "linewise.input.a.mapper=org.apache.hadoop.mapreduce.Mapper");
    assertThatThrownBy(() -> read(format, job, splits(format, new JobConf(job))))
        .hasMessageContaining("linewise.input.a.mapper works only");
  }

  /** The second field is first asked for long after the batches that were validated whole. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "late.jsonl | {\"a\":1,\"b\":2} | {\"a\":1,\"b\":tru}",
        "late.xml | <r><a>1</a><b>2</b></r> | <r><a>1</a><b>&no;</b></r>"
      })
  void aBadRecordIsSkippedWheneverItsFieldsAreAskedFor(String name, String good, String bad)
      throws Exception {
    Path file = write(folder, name, (good + "\n").repeat(30_000) + bad + "\n" + good + "\n");
    JobConf job =
        job(
            file,
            1 << 30,
            name.endsWith("xml") ? "linewise.tag=r" : "linewise.format=jsonl",
            "linewise.on-error=skip");
    List<String> values =
        read(
            format,
            job,
            splits(format, job),
            (line, record) -> line + ":" + record.field(line.get() > 30_000 ? "b" : "a"));
    assertThat(values.subList(29_999, values.size())).containsExactly("30000:1", "30002:2");
  }

  private List<String> cities(JobConf job) throws Exception {
    return read(
        format,
        job,
        splits(format, job),
        (line, record) ->
            record.input()
                + " "
                + Path.of(record.file()).getFileName()
                + ":"
                + line
                + " "
                + record.field("city"));
  }

  private org.apache.hadoop.fs.Path path(String name) {
    return new org.apache.hadoop.fs.Path(folder + "/" + name);
  }
}
