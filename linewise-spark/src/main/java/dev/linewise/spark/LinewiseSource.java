package dev.linewise.spark;

import dev.linewise.spark.internal.table.Source;

/**
 * The data source {@code linewise}. Spark finds it by that name:
 *
 * <pre>{@code
 * spark.read().format("linewise").option("tag", "order").load("data/web");
 * }</pre>
 *
 * <p>Without a schema, the columns are the positions and then every field, as a string. With one,
 * fields are found by name and typed, and positions that it does not name can still be selected.
 *
 * <p>The nested classes are the sources that take the options of Spark's own, and give their rows.
 */
public final class LinewiseSource extends Source {
  /** Spark calls this. */
  public LinewiseSource() {
    super(null);
  }

  /** {@code linewise-csv}, for jobs that were written for Spark's {@code csv}. */
  public static final class Csv extends Source {
    /** Spark calls this. */
    public Csv() {
      super("csv");
    }
  }

  /** {@code linewise-json}, for jobs that were written for Spark's {@code json}. */
  public static final class Json extends Source {
    /** Spark calls this. */
    public Json() {
      super("json");
    }
  }

  /** {@code linewise-xml}, for jobs that were written for Spark's {@code xml}. */
  public static final class Xml extends Source {
    /** Spark calls this. */
    public Xml() {
      super("xml");
    }
  }

  /** {@code linewise-text}, for jobs that were written for Spark's {@code text}. */
  public static final class Text extends Source {
    /** Spark calls this. */
    public Text() {
      super("text");
    }
  }
}
