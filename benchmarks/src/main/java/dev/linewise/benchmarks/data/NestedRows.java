package dev.linewise.benchmarks.data;

/** JSON and XML records as services write them. A fifth of their free text is not ASCII. */
final class NestedRows {
  private NestedRows() {}

  static void flat(Text t) {
    t.add("{\"id\":").id().add(",\"time\":\"");
    time(t).add("\",\"city\":\"").city().add("\",\"amount\":").amount();
    t.add(",\"paid\":").oneOf("true", "false").add(",\"note\":\"").mixedWords(2, 7).add("\"}\n");
  }

  /** About 500 bytes, with escapes and a payload whose members depend on the kind of event. */
  static void event(Text t) {
    t.add("{\"id\":\"").letters('a', 6, 16, 16).add("\",\"time\":\"");
    time(t).add("\",\"actor\":{\"id\":").digits(4, 8).add(",\"login\":\"").letters('a', 26, 4, 12);
    t.add("\",\"city\":\"")
        .city()
        .add("\",\"url\":\"https:\\/\\/example.org\\/users\\/")
        .digits(4, 8);
    t.add("\"},\"public\":").oneOf("true", "false").add(",\"payload\":{");
    if (t.oneIn(3)) {
      t.add("\"ref\":\"heads/").words(1, 1).add("\",\"commits\":[");
      for (String comma = ""; comma.isEmpty() || t.oneIn(2); comma = ",") {
        t.add(comma).add("{\"sha\":\"").letters('a', 6, 40, 40).add("\",\"message\":\"");
        escapedText(t, 1).add("\",\"distinct\":").oneOf("true", "false").add("}");
      }
      t.add("]");
    } else if (t.oneIn(2)) {
      t.add("\"action\":\"").words(1, 1).add("\",\"number\":").digits(1, 5);
      t.add(",\"assignee\":").oneOf("null", "{\"id\":7,\"admin\":false}").add(",\"labels\":[");
      for (String comma = ""; !t.oneIn(3); comma = ",") {
        t.add(comma).add("\"").mixedWords(1, 1).add("\"");
      }
      escapedText(t.add("],\"body\":\""), 4).add("\"");
    } else {
      t.add("\"scores\":{\"").words(1, 1).add("\":").amount().add(",\"u").digits(5, 5).add("\":0}");
      t.add(",\"place\":[").sign().amount().add(",").sign().amount();
      escapedText(t.add("],\"comment\":\""), 4).add("\"");
    }
    t.add("},\"total\":{\"amount\":").amount().add(",\"currency\":\"EUR\"}}\n");
  }

  /** An order with one to seven items. */
  static void order(Text t) {
    t.add("{\"id\":").id().add(",\"city\":\"").city().add("\",\"note\":\"").mixedWords(2, 7);
    t.add("\",\"items\":[");
    for (int item = 0; item == 0 || (item < 7 && !t.oneIn(4)); item++) {
      t.add(item == 0 ? "" : ",").add("{\"sku\":\"").letters('A', 26, 3, 3).digits(4, 4);
      t.add("\",\"name\":\"").mixedWords(1, 3).add("\",\"quantity\":").between(1, 12);
      t.add(",\"amount\":").amount().add("}");
    }
    t.add("]}\n");
  }

  /** A row with HTML in an attribute, as in the dumps of question-and-answer sites. */
  static void post(Text t) {
    t.add("  <row Id=\"").id().add("\" CreationDate=\"");
    time(t).add("\" City=\"").city().add("\" Score=\"").between(0, 999).add("\" Body=\"");
    do {
      t.add("&lt;p&gt;").mixedWords(3, 12);
      t.oneOf("", " &lt;code&gt;a &amp;&amp; b&lt;/code&gt; ", " &quot;so&quot; ", "&#39;s ");
      t.mixedWords(1, 6).add("&lt;/p&gt;&#xA;");
    } while (!t.oneIn(4));
    t.add("\" />\n");
  }

  private static Text time(Text t) {
    t.add("2026-03-").between(10, 28).add("T").between(10, 23).add(":").between(10, 59);
    return t.add(":").between(10, 59).add("Z");
  }

  private static Text escapedText(Text t, int sentences) {
    for (int i = 0; i < sentences; i++) {
      t.mixedWords(3, 9).oneOf(". ", ".\\n", " \\\"so\\\" ", " caf\\u00e9 ");
    }
    return t;
  }
}
