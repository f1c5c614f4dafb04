/** Seeded inputs, generated once and kept. */
@NullMarked
package dev.linewise.benchmarks.data;

import org.jspecify.annotations.NullMarked;
