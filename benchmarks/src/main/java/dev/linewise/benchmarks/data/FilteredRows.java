package dev.linewise.benchmarks.data;

/** Records that people search: a web server's log, and a table of sales. */
final class FilteredRows {
  static final String SALES_HEADER =
      "id,day,store,city,country,sku,category,quantity,price,amount,discount,channel,status,customer,note\n";

  private FilteredRows() {}

  /** A line of the combined log format. One in 1,000 has the status 503. */
  static void access(Text t) {
    t.between(1, 223).add(".").between(0, 255).add(".").between(0, 255).add(".").between(1, 254);
    t.add(" - - [").between(10, 28).add("/Mar/2026:").between(10, 23).add(":").between(10, 59);
    t.add(":").between(10, 59).add(" +0000] \"").oneOf("GET", "GET", "GET", "POST").add(" /");
    t.words(1, 1).add("/").words(1, 1).add("/").digits(1, 6).add(" HTTP/1.1\" ");
    if (t.oneIn(1000)) {
      t.add("503");
    } else {
      t.oneOf("200", "200", "200", "200", "304", "301", "404", "500");
    }
    t.add(" ").digits(2, 6).oneOf(" \"-\"", " \"https://example.org/shop\"").add(" \"");
    t.oneOf(
        "Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101",
        "curl/8.5.0",
        "Mozilla/5.0 (Macintosh) AppleWebKit/537.36");
    t.add("\"\n");
  }

  static void sale(Text t) {
    t.id().add(",2026-03-").between(10, 28).add(",").between(1, 900).add(",").city().add(",");
    t.oneOf("DE", "FR", "NO", "US", "JP").add(",").letters('A', 26, 3, 3).digits(4, 4).add(",");
    t.words(1, 1).add(",").between(1, 12).add(",").amount().add(",").amount().add(",");
    t.oneOf("", "0.05", "0.1").add(",").oneOf("web", "shop", "phone").add(",");
    t.oneOf("paid", "paid", "open", "returned")
        .add(",")
        .digits(5, 8)
        .add(",")
        .words(1, 4)
        .add("\n");
  }
}
