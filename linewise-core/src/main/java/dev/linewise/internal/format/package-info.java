/** What a format supplies: a guess, a scanner and a field decoder. */
@NullMarked
package dev.linewise.internal.format;

import org.jspecify.annotations.NullMarked;
