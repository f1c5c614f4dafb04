/** The files of a read, each with its options, its format and what its top showed. */
@NullMarked
package dev.linewise.internal.query.input;

import org.jspecify.annotations.NullMarked;
