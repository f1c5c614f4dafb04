package dev.linewise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.testkit.ReaderCase;
import dev.linewise.testkit.ReaderCases;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class ContractsTest extends InFolder {
  static final String ORDERS =
      """
      {"fields": [{"name": "id", "type": "integer"},
                  {"name": "city", "type": "string", "constraints": {"enum": ["Oslo", "Rome"]}}],
       "primaryKey": "id"}
      """;

  @Test
  void checkNamesEveryFaultOfADeliveryInFileOrderAndCountsThem() throws IOException {
    write("a.csv", "id,city\n1,Oslo\n2,Bern\n");
    write("b.csv", "id,town\n3,Oslo\n");
    write("c.csv", "");
    write("d.csv", "id,city\n02,Rome\nshort\n4,Kyiv\n4,Oslo\n");

    Result result = Result.of("check", "--contract", write("orders.json", ORDERS), folder);

    assertThat(result.exit()).isOne();
    assertThat(relative(result.out()))
        .isEqualTo(
            """
        a.csv:3: enum: in 'city', 'Bern' is none of 'Oslo', 'Rome'; the record is '2,Bern'
        b.csv:1: fieldsMatch: in 'city', the column is called 'town'; the record is 'id,town'
        c.csv: format: the file is empty
        d.csv:2: primaryKey: in 'id', the key repeats that of a.csv:3; the record is '02,Rome'
        d.csv:3: format: the row has only 1 of 2 cells; the record is 'short'
        d.csv:4: enum: in 'city', 'Kyiv' is none of 'Oslo', 'Rome'; the record is '4,Kyiv'
        d.csv:5: primaryKey: in 'id', the key repeats that of line 4; the record is '4,Oslo'
        """);
    assertThat(result.err())
        .isEqualTo(
            """
        linewise: checked 4 files and found 7 faults; in 2 files a fault may hide others
          2 enum in 'city'
          1 fieldsMatch in 'city'
          2 format; one may be mended: set --skip-footer if it is a footer, or else --short-rows=pad
          2 primaryKey in 'id'
        """);
  }

  @Test
  void aFileThatIsReadAgainAfterAFailureDoesNotRepeatItself() throws IOException {
    write("a.csv", "id,city\n1,Oslo\n");
    write("b.csv", "id,city\n2,Oslo\n\"open\n");
    for (int i = 2; i < 30; i++) {
      write("c" + i + ".csv", "id,city\n" + i + ",Rome\n");
    }

    Result result = Result.of("check", "--contract", ORDERS, "--threads=4", folder);

    assertThat(relative(result.out())).startsWith("b.csv:3: format").hasLineCount(1);
  }

  @Test
  void theTextOfARepeatIsFoundInCompressedAndRecodedFiles() throws IOException {
    String contract = "{\"fields\": [{\"name\": \"k\"}, {\"name\": \"v\"}], \"primaryKey\": \"k\"}";
    String text = "k,v\nä,1\nö,2\nä,é\nö,ü\n";
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.csv.gz")))) {
      out.write(text.getBytes(UTF_8));
    }
    Files.writeString(folder.resolve("b.csv"), text, StandardCharsets.UTF_16);

    for (String name : List.of("a.csv.gz", "b.csv")) {
      assertThat(
              Result.of("check", "--contract", contract, "--output=raw", folder.resolve(name))
                  .out())
          .isEqualTo("ä,é\nö,ü\n");
    }
  }

  @Test
  void aRecordWithSeveralFaultsIsPrintedRawOnce() throws IOException {
    assertThat(
            Result.of(
                    "check",
                    "--contract",
                    ORDERS,
                    "--output=raw",
                    write("a.csv", "id,city\nx,Bern\n"))
                .out())
        .isEqualTo("x,Bern\n");
  }

  @Test
  void rejectsHaveTheFieldAndTheRuleAndReplaceAnOlderList() throws IOException {
    Path data = write("a.csv", "id,city\n1,Oslo\nx,Bern\nshort\n");
    Path list = write("rejects.tsv", "file\tline\treason\ttext\na.csv\t2\twhy\tx\n");
    for (int run = 0; run < 2; run++) {
      Result result =
          Result.of("count", "--contract", ORDERS, "--on-error=skip", "--rejects", list, data);

      assertThat(result.err())
          .containsOnlyOnce("only 'linewise check' finds repeats")
          .contains("skipped 2");
      assertThat(relative(Files.readString(list)))
          .isEqualTo(
              """
          file\tline\treason\ttext\tfield\trule
          a.csv\t3\tin 'id', 'x' is no integer\tx,Bern\tid\ttype
          a.csv\t4\tthe row has only 1 of 2 cells\tshort\t\tformat
          """);
    }
  }

  @Test
  void aMalformedContractIsAnErrorOfUsageAtItsPlace() throws IOException {
    Path data = write("a.csv", "id\n1\n");
    Map<String, String> errors =
        Map.of(
            "{\"fields\": [\n  {\"name\": \"id\"},\n]}",
                "c.json:3:1: the contract is not valid JSON",
            "{\"fields\": [\n  {\"name\": \"id\", \"type\": \"intger\"}]}",
                "c.json:2:26: fields[0].type is 'intger', which is no type that Linewise checks; did you mean integer?",
            "{\"fields\": [{\"name\": \"id\", \"constraints\": {\"required\": \"yes\"}}]}",
                "c.json:1:56: fields[0].constraints.required must be true or false",
            "{\"type\": \"object\"}", "c.json:1:1: the contract has no fields",
            "", "c.json: the contract is empty");
    for (Map.Entry<String, String> error : errors.entrySet()) {
      assertThat(
              relative(
                  Result.of("check", "--contract", write("c.json", error.getKey()), data).error(2)))
          .contains(error.getValue());
    }
    assertThat(Result.of("check", "--contract", folder.resolve("none.json"), data).error(2))
        .contains("none.json");
  }

  @Test
  void aContractMayBeSavedWithAByteOrderMark() throws IOException {
    Path data = write("a.csv", "id,city\n1,Oslo\n");
    for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE)) {
      Path contract =
          Files.writeString(
              folder.resolve("c.json"), "\ufeff" + ORDERS.replace("\n", "\r\n"), charset);
      assertThat(Result.of("check", "--contract", contract, data).exit()).isZero();
    }
  }

  @Test
  void aPackageIsCheckedAsItIsPublishedAndEachResourceHasKeysOfItsOwn() throws IOException {
    Path contract =
        write(
            "datapackage.json",
            """
        {"name": "shop", "resources": [
          {"path": "old/orders.csv", "schema": "schemas/orders.json"},
          {"path": ["new/orders.csv", "new/more.csv"], "schema": "schemas/orders.json"}]}
        """);
    write("schemas/orders.json", ORDERS);
    write("README.md", "# Shop\n");
    write("old/orders.csv", "id,city\n1,Oslo\n");
    write("new/orders.csv", "id,city\n1,Oslo\n");
    write("new/more.csv", "id,city\n1,Rome\n");

    assertThat(relative(Result.of("check", "--contract", contract, folder).out()))
        .startsWith("new/orders.csv:2: primaryKey: in 'id', the key repeats that of new/more.csv:2")
        .hasLineCount(1);
    assertThat(Result.of("check", "--contract", contract, write("orders.csv", "")).error(2))
        .contains("several resources");
    assertThat(Result.of("check", "--contract", contract, write("stray.csv", "")).error(2))
        .contains("no resource", "stray.csv");
  }

  @Test
  void eachInputMayHaveItsOwnContractAndMapItsFields() throws IOException {
    Path web = write("web.jsonl", "{\"order\":{\"no\":1},\"city\":\"Oslo\"}\n");
    Path shop = write("shop.csv", "no,city\n1,Rome\n");
    Path other = write("other.csv", "x\nno\n");

    Result result =
        Result.of(
            "check",
            "--contract",
            ORDERS,
            "--input=web=" + web,
            "--set=web.field.id=order.no",
            "--input=shop=" + shop,
            "--set=shop.field.id=no",
            "--input=other=" + other,
            "--set=other.contract={\"fields\": [{\"name\": \"x\", \"type\": \"date\"}]}");

    assertThat(relative(result.out()).lines().map(line -> line.substring(0, line.indexOf(": in"))))
        .containsExactly("shop.csv:2: primaryKey", "other.csv:2: type");
  }

  @Test
  void aDraftNamesEachTypeAndItsNotation() throws IOException {
    Path data =
        write(
            "a.csv",
            """
        id;zip;amount;day;either;at;ok;doubt;none
        1;01067;1.200,5;31/01/2027;01/02/2027;2027-01-31 10:00:00;true;1.200;
        2;10115;NA;01/02/2027;03/02/2027;2027-01-31T10:00:00Z;false;3.400;
        """);

    assertThat(Result.of("schema", "--output=contract", "--missing=NA", data).quietOut())
        .isEqualTo(
            """
        {
          "fields": [
            {"name": "id", "type": "integer", "constraints": {"required": true}},
            {"name": "zip", "type": "string", "constraints": {"required": true}},
            {"name": "amount", "type": "number", "decimalChar": ",", "groupChar": "."},
            {"name": "day", "type": "date", "format": "%d/%m/%Y", "constraints": {"required": true}},
            {"name": "either", "type": "string", "constraints": {"required": true}},
            {"name": "at", "type": "datetime", "constraints": {"required": true}},
            {"name": "ok", "type": "boolean", "constraints": {"required": true}},
            {"name": "doubt", "type": "string", "constraints": {"required": true}},
            {"name": "none", "type": "any"}
          ],
          "missingValues": ["", "NA"]
        }
        """);
  }

  @Test
  void filesOfSeveralShapesPassTheirDraft() throws IOException {
    write("in/a.csv", "id,n,_line\n1,2,x\n");
    write("in/b.csv", "n,more\n2.5,x\n");
    write("in/c.jsonl", "{\"id\":\"7\",\"u\":{\"tags\":[1,2]},\"_line\":1}\n");

    String draft = Result.of("schema", "--output=contract", folder.resolve("in")).quietOut();

    assertThat(draft)
        .contains("\"id\", \"type\": \"string\"}", "\"u.tags\", \"type\": \"array\"", "superset");
    assertThat(Result.of("check", "--contract", draft, folder.resolve("in")).ok()).isEmpty();
  }

  @Test
  void everyCaseThatReadsPassesItsDraft() {
    int drafted = 0;
    for (ReaderCase sample : ReaderCases.all()) {
      List<Object> args = new ArrayList<>(List.of(sample.writeTo(folder)));
      sample.options().forEach((key, value) -> args.add("--" + key + "=" + value));
      Result draft =
          Result.of(
              Stream.concat(Stream.of("schema", "--output=contract"), args.stream()).toArray());
      if (draft.exit() == 0
          && draft.err().isEmpty()
          && Collections.disjoint(
              sample.options().keySet(), Set.of("contract", "where", "grep", "on-error"))) {
        drafted++;
        Result checked =
            Result.of(
                Stream.concat(Stream.of("check", "--contract=" + draft.out()), args.stream())
                    .toArray());
        assertThat(checked.exit()).as(sample + draft.out() + checked).isZero();
      }
    }
    assertThat(drafted).isGreaterThan(50);
  }
}
