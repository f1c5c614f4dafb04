package dev.linewise.internal.query.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.UsageException;
import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.Query;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Sample;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputsTest {
  private static final List<String> PATHS =
      List.of("data/web/a.txt", "data/shop/b.CSV", "data/webshop/c.kv");

  private final MemoryStorage storage = new MemoryStorage();

  @BeforeEach
  void storeFiles() {
    storage.add(Sample.of(PATHS.get(0), "title\nin Oslo\n"));
    storage.add(Sample.of(PATHS.get(1), "id;Town\n1;Lima\n"));
    storage.add(Sample.of(PATHS.get(2), "Pune\t3\n"));
  }

  @ParameterizedTest
  @CsvSource({
    "web, a.txt",
    "web/, a.txt",
    "data/shop, b.CSV",
    "*.kv, c.kv",
    "c.kv, c.kv",
    "web*/*, a.txt c.kv",
    "'{web,shop}/?.*', a.txt b.CSV",
    "**shop**, b.CSV c.kv",
    "eb, ''",
    "*.k, ''"
  })
  void matchClaimsFilesByFolderNameOrSuffix(String glob, String claimed) {
    List<String> names =
        resolve(PATHS, "input.x.match=" + glob).stream()
            .filter(file -> "x".equals(file.input()))
            .map(file -> file.name().replaceAll(".*/", ""))
            .toList();
    assertThat(String.join(" ", names)).isEqualTo(claimed);
  }

  @Test
  void aRuleForSeveralLinesChoosesMultilineWhereNoSuffixChooses() {
    assertThat(resolve(PATHS, "start=^in"))
        .map(file -> file.format().name())
        .containsExactly("multiline", "csv", "kv");
  }

  @Test
  void aTagThatNoFileCanUseIsRefused() {
    assertThatThrownBy(
            () ->
                resolve(
                    PATHS,
                    "input.x.match=web",
                    "input.x.widths=a:1",
                    "input.x.format=lines",
                    "input.x.quote=none"))
        .hasMessageContaining(
            "quote is set, but the file is read as lines; set format to csv or tsv");
    assertThatThrownBy(() -> resolve(PATHS, "tag=doc"))
        .hasMessageContainingAll("a.txt", "read as lines", "pseudo-xml");
    assertThat(resolve(PATHS, "tag=doc", "input.x.match=web", "input.x.format=xml")).hasSize(3);
  }

  @Test
  void inputsWithTheirOwnOptionsShareOneSchema() {
    List<InputFile> files =
        resolve(
            PATHS,
            "field.city=key",
            "input.web.match=web",
            "input.web.skip-lines=1",
            "input.web.pattern=in (?<place>.*)",
            "input.web.field.city=place",
            "input.shop.match=shop",
            "input.shop.field.city=town");
    Query query = Query.of(List.of("_input", "_line", "city"));
    List<List<String>> expected =
        List.of(
            List.of("web", "2", "Oslo"),
            List.of("shop", "2", "Lima"),
            Arrays.asList(null, "1", "Pune"));

    assertThat(Engines.run(new Pipeline(files, query), query, true).values()).isEqualTo(expected);
    assertThat(Engines.readSplits(() -> Engines.planner().splits(files), query).values())
        .isEqualTo(expected);
  }

  @Test
  void twoClaimsOnOneFileAreAnError() {
    assertThatThrownBy(() -> resolve(PATHS, "input.a.match=*.kv", "input.b.match=webshop"))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("c.kv", "'a', 'b'");
  }

  @Test
  void aPathGivenToTwoInputsIsReadOnceByEach() {
    String path = PATHS.get(0);
    assertThat(
            resolve(
                List.of(path, path), "input.a.path=" + path + "," + path, "input.b.path=" + path))
        .extracting(InputFile::input)
        .containsExactly("a", "b");
    assertThat(resolve(List.of(path, path))).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "a.TSV, tsv",
    "a.csv.GZ, csv",
    "a.ndjson.zst, jsonl",
    "a.json, json",
    "a.kv.bz2, kv",
    "a.gz, lines",
    "a.csv.bak, lines",
    "a.csv/b, lines",
    "csv, lines"
  })
  void theSuffixBeforeTheCodecsChoosesTheFormat(String name, String format) {
    assertThat(storage.add(Sample.of(name, "")).format().name()).isEqualTo(format);
  }

  private List<InputFile> resolve(List<String> paths, String... settings) {
    return Inputs.of(Sample.of("", "", settings).options(), OptionSyntax.PLAIN)
        .resolve(paths, storage);
  }
}
