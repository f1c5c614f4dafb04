/** The Spark data source {@code linewise}. */
@NullMarked
package dev.linewise.spark;

import org.jspecify.annotations.NullMarked;
