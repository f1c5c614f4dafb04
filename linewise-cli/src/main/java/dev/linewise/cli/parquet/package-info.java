/**
 * Writes Parquet. Readers lay out their rows column by column, and threads of its own encode whole
 * row groups of those.
 */
@NullMarked
package dev.linewise.cli.parquet;

import org.jspecify.annotations.NullMarked;
