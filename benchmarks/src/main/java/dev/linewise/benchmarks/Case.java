package dev.linewise.benchmarks;

import dev.linewise.benchmarks.contenders.Contender;
import dev.linewise.benchmarks.data.Dataset;
import java.util.Arrays;

/**
 * One comparison.
 *
 * @param name a group and a shape, such as {@code spark/csv}
 * @param access how the input reaches the contenders
 */
record Case(
    String name,
    String title,
    Dataset dataset,
    Contender ours,
    Contender peer,
    Scale scale,
    Access access) {
  enum Access {
    FILE,
    PIPE,
    /** A file, and ours has an index. */
    INDEXED,
    /** A file, which is the first that the process reads. */
    COLD
  }

  Case(String name, String title, Dataset dataset, Contender ours, Contender peer) {
    this(name, title, dataset, ours, peer, Scale.FULL, Access.FILE);
  }

  Case at(Scale scale) {
    return new Case(name, title, dataset, ours, peer, scale, access);
  }

  Case through(Access access) {
    return new Case(name, title, dataset, ours, peer, scale, access);
  }

  /** Whether this is the case's name, its group or its shape. */
  boolean isNamed(String selector) {
    return name.equals(selector) || Arrays.asList(name.split("/")).contains(selector);
  }
}
