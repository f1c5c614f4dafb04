package dev.linewise.internal.query.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.query.filter.Filter.All;
import dev.linewise.internal.query.filter.Filter.Any;
import dev.linewise.internal.query.filter.Filter.Missing;
import dev.linewise.internal.query.filter.Filter.Numeric;
import dev.linewise.internal.query.filter.Filter.Op;
import dev.linewise.internal.query.filter.Filter.Search;
import dev.linewise.internal.query.filter.Filter.Text;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterParserTest {
  private static final Filter A = new Missing("a", true);
  private static final Filter B = new Missing("b", false);
  private static final Filter C = new Search("c", "^x", false);

  @Test
  void andBindsTighterThanOrAndRepeatedFlagsLooser() {
    assertThat(Filter.parse("a is missing OR b IS NOT missing and c !~ ^x"))
        .isEqualTo(new Any(List.of(A, new All(List.of(B, C)))));
    assertThat(Filter.parse(Filter.allOf(List.of("a is missing or b is not missing", "c!~^x"))))
        .isEqualTo(new All(List.of(new Any(List.of(A, B)), C)));
  }

  @Test
  void onlyABareNumberIsANumber() {
    assertThat(Filter.parse("unit price>=-1.5e2"))
        .isEqualTo(new Numeric("unit price", Op.AT_LEAST, new BigDecimal("-1.5e2")));
    assertThat(Filter.parse("zip = '007'")).isEqualTo(new Text("zip", Op.EQUAL, "007"));
    assertThat(Filter.parse("day < 2026-01-05"))
        .isEqualTo(new Filter.Word("day", Op.LESS, "2026-01-05"));
    assertThat(Filter.parse("\"a = \"\"b\" != 'it''s or ; '"))
        .isEqualTo(new Text("a = \"b", Op.NOT_EQUAL, "it's or ; "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "a == 1|character 3|write =, !=",
        "a <> 1|character 3|write =, !=",
        "a is null|character 3|is missing",
        "city = New York|character 12|single quotes",
        "city = \"Oslo\"|character 8|single quotes",
        "city = 'Oslo|character 8|close the quote",
        "a > 1,200|character 5|1200.5",
        "a = ''|character 5|is missing",
        "(a = 1 or b = 2)|character 1|no parentheses",
        "a = 1 && b = 2|character 7|and or or",
        "a = 1; b = 2|character 6|space before",
        "a = 1 and|its end|a field's name",
        "a =|its end|a value",
        "a like x|character 1|follow the field",
        "a ~ (x|character 5|regular expression"
      })
  void aMalformedOnePointsAtThePlace(String where, String place, String advice) {
    assertThatThrownBy(() -> ReadOptions.defaults().with("where", where))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("at " + place + ",", advice);
  }
}
