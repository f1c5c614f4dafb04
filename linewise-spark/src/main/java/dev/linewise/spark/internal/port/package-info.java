/** Spark's own formats in terms of Linewise, for jobs that are ported by changing a name. */
@NullMarked
package dev.linewise.spark.internal.port;

import org.jspecify.annotations.NullMarked;
