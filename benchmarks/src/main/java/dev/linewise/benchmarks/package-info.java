/** Runs Linewise and a peer on the same input, checks that they agree and compares their times. */
@NullMarked
package dev.linewise.benchmarks;

import org.jspecify.annotations.NullMarked;
