package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark's {@code xml}, which came with Spark 4, is the oracle for {@code linewise-xml}. */
class PortedXmlIT extends SparkTestBase {
  private static final String BOOKS =
      """
      <?xml version="1.0"?>
      <shelf>
        <book id="1"><title> Ships &amp; boats </title><price unit="NOK">12.5</price><tag>a</tag><tag>b</tag>
          <day>2027-01-31</day><by><name>A</name><born>1950</born></by></book>
        <!-- a gap -->
        <book id="2"><title><![CDATA[<b>]]></title><price>7</price><tag>c</tag><note/><lent>true</lent></book>
        <book id="3"><title></title><price unit="EUR"/><by/><at>2027-01-31T10:00:00Z</at></book>
      </shelf>
      """;
  private static final String DIRTY =
      "<all><book><n>1</n><t>a</t></book>\n<book><n>x</n><t>b</t></book>\n<book><n>3</n></book></all>";

  static Stream<PortedJob> jobs() {
    return Stream.of(
        xml(BOOKS),
        xml(BOOKS, "attributePrefix=at_", "valueTag=text"),
        xml(BOOKS, "excludeAttribute=true"),
        xml(BOOKS, "ignoreSurroundingSpaces=false").select("title"),
        xml(BOOKS, "inferSchema=false"),
        xml(BOOKS, "nullValue=a"),
        xml(BOOKS, "nullValue="),
        xml(BOOKS).select("_id", "explode(tag)", "by.name"),
        xml(BOOKS).select("count(*)"),
        xml(BOOKS)
            .schema(
                "_id INT, title STRING, price DOUBLE, tag ARRAY<STRING>, day DATE, note STRING, absent INT"),
        xml(BOOKS).schema("by STRING, price STRING, tag STRING"),
        xml(BOOKS).schema("by MAP<STRING,STRING>, Title STRING"),
        xml("<all><book k='1'>text</book><book>more <b>bold</b> end</book></all>"),
        xml("<all xmlns:x='u'><book x:k='1'><x:n>1</x:n></book></all>"),
        xml("<all xmlns:x='u'><book><x:n>1</x:n></book></all>", "ignoreNamespace=true"),
        xml(
            "<p:all xmlns:p='u' xmlns:q='v'><p:book><p:n>1</p:n></p:book><book><n>2</n></book>"
                + "<p:books/><q:book q:k='3'/><book:p/><q:book><n>4</n></q:book></p:all>",
            "ignoreNamespace=true"),
        xml(
                "<all><book><s><a>1</a><b>x</b></s></book><book><s><a>2</a></s></book></all>",
                "mode=DROPMALFORMED")
            .schema("s STRUCT<a:INT,b:INT>")
            .select("s.a"),
        xml("<all><book><d>31.01.2027</d></book></all>", "dateFormat=dd.MM.yyyy"),
        xml("<all><book>one<b>1</b></book><book><b>2</b></book></all>"),
        xml("<all><book>one<b>1</b>two</book></all>").schema("_VALUE STRING, B INT"),
        xml("<all><book><n>1</n><N>2.5</N></book></all>"),
        xml(
            "<all><book k=' 1 '><a> 1 </a><b>1,000</b><c>TRUE</c><d>007</d><e>1e2</e><f> </f></book></all>"),
        xml("<all><book k=' a '><a> </a><b/><c>1.0</c></book></all>", "mode=PERMISSIVE")
            .schema("_k STRING, a STRING, b INT, c INT"),
        xml(DIRTY, "mode=PERMISSIVE").schema("n INT, t STRING"),
        xml(DIRTY, "mode=DROPMALFORMED").schema("n INT, t STRING"),
        xml(DIRTY)
            .schema("n INT, t STRING, _corrupt_record STRING")
            .select("n", "t", "_corrupt_record is null"));
  }

  @ParameterizedTest
  @MethodSource("jobs")
  void givesSparksRows(PortedJob job) throws IOException {
    assumeFalse(isSpark3());
    job.verify(folder);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void randomNestedRecords(int seed) throws IOException {
    assumeFalse(isSpark3());
    PortedJob.of(
            "xml",
            "<all>" + String.join("\n", new RandomRecords(seed).xml(200)) + "</all>",
            "rowTag=r")
        .verify(folder);
  }

  @Test
  void everySparkReadsNestedRecordsWithTheirLines() {
    Dataset<Row> rows = reader("linewise-xml", "rowTag=book").load(write("a.xml", BOOKS));

    assertThat(texts(rows, "_line", "_id", "title", "price._VALUE", "size(tag) = 2", "by.born"))
        .startsWith("3|1|Ships & boats|12.5|true|1950", "6|2|<b>|7.0|false|null");
  }

  @Test
  void everySparkShowsABadRecord() {
    String path = write("a.xml", DIRTY);
    DataFrameReader reader = reader("linewise-xml", "rowTag=book");

    assertFails(
        reader.schema("n INT").load(path), "a.xml:2: in the INT column 'n', 'x' is not a number");
    assertThat(texts(reader.schema("n INT, t STRING, _corrupt_record STRING").load(path)))
        .containsExactly("1|a|null", "null|null|<book><n>x</n><t>b</t></book>", "3|null|null");
  }

  private static PortedJob xml(String content, String... options) {
    return PortedJob.of("xml", content, options).with("rowTag=book");
  }
}
