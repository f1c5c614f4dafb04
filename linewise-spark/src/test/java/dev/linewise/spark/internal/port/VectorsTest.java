package dev.linewise.spark.internal.port;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.BadRecord;
import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import dev.linewise.spark.internal.value.Types;
import dev.linewise.spark.internal.value.VectorView;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VectorsTest {
  @TempDir Path folder;
  private final List<BadRecord> bad = new ArrayList<>();
  private ConversionPolicy policy = ConversionPolicy.Exact.RULES;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TINYINT        | . | -128                             | -128
          SMALLINT       | . | ' +7 '                           | 7
          INT            | . | 1.0                              | 1
          INT            | . | 1,000                            | 1000
          INT            | . | 12e2                             | 1200
          INT            | . | ' '                              | null
          INT            | . | NA                               | null
          BIGINT         | . | -9223372036854775808             | -9223372036854775808
          BIGINT         | . | 0000000000000000000000001        | 1
          DECIMAL(4,2)   | . | -99.990                          | -99.99
          DECIMAL(4,2)   | , | ,5                               | 0.50
          DECIMAL(18,18) | . | 1e-18                            | 1E-18
          DECIMAL(20,20) | . | 0                                | 0E-20
          DECIMAL(20,1)  | , | 9999999999999999999,9            | 9999999999999999999.9
          DOUBLE         | . | -0                               | -0.0
          DOUBLE         | , | 1,5e3                            | 1500.0
          DOUBLE         | . | 5.                               | 5.0
          DOUBLE         | . | NaN                              | NaN
          FLOAT          | . | -Infinity                        | -Infinity
          FLOAT          | . | 1.00000017881393432617187499     | 1.0000001
          BOOLEAN        | . | TRUE                             | true
          BOOLEAN        | . | 0                                | false
          DATE           | . | 2028-2-29                        | 2028-02-29
          TIMESTAMP      | . | 2027-07-01                       | 2027-06-30T22:00:00Z
          TIMESTAMP      | . | 2027-01-01 9:30                  | 2027-01-01T08:30:00Z
          TIMESTAMP      | . | 1969-12-31T23:59:59.5Z           | 1969-12-31T23:59:59.500Z
          TIMESTAMP      | . | 2027-01-01 00:00:00 Asia/Tokyo   | 2026-12-31T15:00:00Z
          TIMESTAMP      | . | 2027-01-01 00:00:00,25-0130      | 2027-01-01T01:30:00.250Z
          TIMESTAMP_NTZ  | . | 2027-01-01 00:00:00.123456789    | 2027-01-01T00:00:00.123456Z
          """)
  void readsAValue(String type, String mark, String text, String expected) throws IOException {
    assertThat(read(type, mark, List.of(text))).map(String::valueOf).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TINYINT       | . | 128                    | out of range
          INT           | . | 2147483648             | out of range
          BIGINT        | . | 9223372036854775808    | out of range
          BIGINT        | . | 18446744073709551617   | out of range
          INT           | . | 1e999999999            | past the limits
          INT           | . | 1.5                    | would be rounded
          INT           | . | -                      | not a number
          INT           | . | 1,00                   | does not fit the decimal point
          DECIMAL(4,2)  | . | 100                    | out of range
          DECIMAL(4,2)  | . | 0.001                  | would be rounded
          DECIMAL(20,1) | . | 1e19                   | out of range
          DECIMAL(20,1) | . | 0.05                   | would be rounded
          DOUBLE        | . | 1,5                    | does not fit the decimal point
          DOUBLE        | , | 1.50                   | does not fit the decimal comma
          DOUBLE        | . | 7d                     | not a number
          DOUBLE        | . | -0x1p3                 | not a number
          DOUBLE        | . | .                      | not a number
          DOUBLE        | . | 1e309                  | out of range
          FLOAT         | . | 1e39                   | out of range
          BOOLEAN       | . | maybe                  | none of true
          DATE          | . | 2027-02-29             | no date
          DATE          | . | 01/02/2027             | no date
          DATE          | . | 2027-01-01 10:00       | no date
          TIMESTAMP     | . | 2027-01-01 24:00       | no timestamp
          TIMESTAMP     | . | 2027-01-01 09:00 PM    | no timestamp
          TIMESTAMP_NTZ | . | 2027-01-01 00:00:00Z   | time zone
          """)
  void rejectsAValue(String type, String mark, String text, String why) throws IOException {
    assertThat(read(type, mark, List.of("", text, "NA"))).hasSize(2).containsOnlyNulls();
    assertThat(bad).hasSize(1);
    assertThat(bad.get(0).line()).isEqualTo(2);
    assertThat(bad.get(0).message()).contains("'" + text + "'", why);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INT       | 1.0
          INT       | 1,000
          DOUBLE    | 1,000.5
          DOUBLE    | inf
          BOOLEAN   | 1
          TIMESTAMP | 2027-01-01 10:00Z
          """)
  void theRulesForSparkTakeLess(String type, String text) throws IOException {
    assertThat(read(type, ".", List.of(text))).hasSize(1).doesNotContainNull();
    policy = new CsvCells(new PortOptions(new TreeMap<>()));
    assertThat(read(type, ".", List.of(text))).isEmpty();
    assertThat(bad).hasSize(1);
  }

  @Test
  void numbersOfAnyLengthAgreeWithTheJdk() throws IOException {
    Random random = new Random(1);
    List<String> texts =
        Stream.generate(
                () ->
                    BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(11)))
            .map(BigDecimal::toPlainString)
            .limit(50_000)
            .toList();
    assertThat(read("DOUBLE", ".", texts)).isEqualTo(texts.stream().map(Double::valueOf).toList());
    for (int scale : new int[] {0, 3, 8, 9}) {
      List<String> fitting =
          texts.stream()
              .map(BigDecimal::new)
              .filter(number -> number.stripTrailingZeros().scale() <= scale)
              .map(number -> number.setScale(scale))
              .filter(number -> number.precision() <= 18)
              .map(BigDecimal::toString)
              .toList();
      assertThat(
              read("DECIMAL(18," + scale + ")", ".", texts).stream().map(Object::toString).toList())
          .isEqualTo(fitting);
    }
  }

  private List<Object> read(String type, String mark, List<String> lines) throws IOException {
    String path = Files.write(folder.resolve("values.txt"), lines).toString();
    InputFile file =
        Inputs.of(
                Map.of("decimal", mark, "missing", "NA", "on-error", "skip", "pattern", "(?<v>.*)"),
                OptionSyntax.PLAIN)
            .resolve(List.of(path), new LocalStorage())
            .get(0);
    StructField field = StructType.fromDDL("v " + type).fields()[0];
    Schema.Field typed = Types.toCore(field);
    Query query =
        Query.ofFields(List.of(Field.typed(new Field.Named("v"), typed)))
            .converting(policy, ZoneId.of("Europe/Berlin"));
    List<Object> values = new ArrayList<>();
    try (SplitReader reader = new SplitReader(Split.whole(file), query, bad::add)) {
      for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
        VectorView vector = new VectorView(field.dataType(), rows.vector(0));
        vector.show(rows.batch());
        ColumnarBatch batch = new ColumnarBatch(new ColumnVector[] {vector});
        batch.setNumRows(rows.batch().selectedCount());
        for (int row = 0; row < batch.numRows(); row++) {
          if (vector.isNullAt(row)) {
            values.add(null);
          } else if (type.equals("DATE")) {
            values.add(LocalDate.ofEpochDay(vector.getInt(row)));
          } else if (type.startsWith("TIMESTAMP")) {
            values.add(Instant.EPOCH.plus(vector.getLong(row), ChronoUnit.MICROS));
          } else {
            values.add(batch.getRow(row).get(0, field.dataType()));
          }
        }
      }
    }
    return values;
  }
}
