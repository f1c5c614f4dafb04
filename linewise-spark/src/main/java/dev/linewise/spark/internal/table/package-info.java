/** What Spark's analyzer sees: options, schema and table. */
@NullMarked
package dev.linewise.spark.internal.table;

import org.jspecify.annotations.NullMarked;
