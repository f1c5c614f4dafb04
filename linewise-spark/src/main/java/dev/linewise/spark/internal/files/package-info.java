/** Finds the files of a table, with the columns that their paths give. */
@NullMarked
package dev.linewise.spark.internal.files;

import org.jspecify.annotations.NullMarked;
