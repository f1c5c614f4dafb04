/** What is timed: each interface of Linewise, and its peers. */
@NullMarked
package dev.linewise.benchmarks.contenders;

import org.jspecify.annotations.NullMarked;
