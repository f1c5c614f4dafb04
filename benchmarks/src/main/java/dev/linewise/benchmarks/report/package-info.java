/** Results as a table and a chart. */
@NullMarked
package dev.linewise.benchmarks.report;

import org.jspecify.annotations.NullMarked;
