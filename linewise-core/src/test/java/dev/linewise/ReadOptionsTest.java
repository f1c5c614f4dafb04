package dev.linewise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.Inputs;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Sample;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadOptionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          skiplines=1                      | did you mean skip-lines?
          delimeter=;                      | did you mean delimiter?
          format=cvs                       | The formats are lines, kv, csv
          header=yes                       | give 'true' or 'false'
          line-end=crlf                    | give 'any' or 'lf'
          skip-lines=-1                    | a whole number from 0
          skip-lines=1k                    | a whole number from 0
          lines-per-record=0               | a whole number from 1
          split-size=0                     | a size from 1 byte
          split-size=99999999999999g       | a size from 1 byte
          max-record-size=1g               | at most 512m
          quote=«                          | one ASCII character, or none
          charset=latin-one                | a charset that Java knows
          comment=                         | give a value
          pattern=(?<user-id>.)            | only letters, digits and _
          time-zone=Oslo                   | such as Europe/Oslo
          as-of=today                      | a date such as
          unit=-                           | no part of a number
          where=a>b                        | put it in single quotes
          pattern=(?P<id>.)                | write a group as (?<name>...)
          start=[a                         | start is no Java regular expression
          format=multiline                 | exactly one of start, lines-per-record and separator
          format=multiline start=a separator=b | exactly one of
          format=csv delimiter=\\n         | use separator
          format=csv delimiter="           | delimiter holds the quote
          match=*.csv                      | match belongs to a named input
          input.web=x                      | write input.NAME.OPTION
          input.web.tga=x                  | did you mean tag?
          input.web.tag=x                  | give it a path or a match
          """)
  void aWrongOptionIsRefusedBeforeAnyReading(String settings, String advice) {
    Sample sample = Sample.of("a.txt", "", settings.split(" "));
    MemoryStorage storage = new MemoryStorage();
    storage.replace(sample.file(), sample.content());
    assertThatThrownBy(
            () ->
                Inputs.of(sample.options(), OptionSyntax.PLAIN)
                    .resolve(List.of(sample.file()), storage))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource({
    "sep, delimiter",
    "encoding, charset",
    "rowTag, tag",
    "skip_lines, skip-lines",
    "delimeter, delimiter",
    "banana,",
    "x,"
  })
  void onlyANearMissOrAnotherToolsWordGetsASuggestion(String given, String meant) {
    assertThatThrownBy(() -> Option.named(given))
        .hasMessageContaining(
            meant == null ? "the manual lists them" : "did you mean " + meant + "?");
  }

  @Test
  void spellingsOfOneValueAreEqual() {
    assertThat(ReadOptions.of(Map.of("split-size", " 64K", "header", "FALSE", "charset", "latin1")))
        .isEqualTo(
            ReadOptions.of(
                Map.of("split-size", "65536", "header", "false", "charset", "ISO-8859-1")));
  }

  @Test
  void escapesAreResolvedInWrittenValuesButNotInExactOnes() {
    ReadOptions options = ReadOptions.defaults();
    assertThat(
            options
                .with("separator", "\\r\\n\\t\\\\n\\x01\\001\\u0001\\0\\")
                .text(Option.SEPARATOR))
        .isEqualTo("\r\n\t\\n\1\1\1\0\\");
    assertThatThrownBy(() -> options.with("delimiter", "\\|")).hasMessageContaining("no backslash");
    assertThat(options.withSeparator("\\n").text(Option.SEPARATOR)).isEqualTo("\\n");
  }

  @Test
  void surviveTheirMapAndFallBackKeyByKey() {
    ReadOptions own = ReadOptions.csv().withDelimiter("\\t").withField("city", "town");
    ReadOptions merged = own.orElse(ReadOptions.tsv().withHeader(false));

    assertThat(ReadOptions.of(own.toMap())).isEqualTo(own);
    assertThat(merged).isEqualTo(own.withHeader(false));
    assertThat(merged.sourceOf("city")).isEqualTo("town");
    assertThat(own.isSet(Option.HEADER)).isFalse();
  }

  @Test
  void controlCharactersAreStoredAsEscapes() {
    ReadOptions options = ReadOptions.defaults().withDelimiter("\1\\x02");

    assertThat(options.toMap()).containsEntry("delimiter", "\\x01\\\\x02");
    assertThat(ReadOptions.of(options.toMap()).text(Option.DELIMITER)).isEqualTo("\1\\x02");
  }

  @Test
  void aMessageStaysOnePrintableLine() {
    assertThatThrownBy(() -> ReadOptions.defaults().with("header", "a\n\u001b[2J"))
        .hasMessageContaining("'a\\n\\u001b[2J'");
  }
}
