/** Which files a job reads, and how each is laid out. */
@NullMarked
package dev.linewise.internal.input;

import org.jspecify.annotations.NullMarked;
