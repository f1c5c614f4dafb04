/** Calls into Spark that differ between its versions. */
@NullMarked
package dev.linewise.spark.internal.bridge;

import org.jspecify.annotations.NullMarked;
