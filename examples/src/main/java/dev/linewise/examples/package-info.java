/** Small Hadoop jobs to copy. They use only Linewise's public API. */
@NullMarked
package dev.linewise.examples;

import org.jspecify.annotations.NullMarked;
