/** XML, and text that only looks like it. */
@NullMarked
package dev.linewise.internal.format.xml;

import org.jspecify.annotations.NullMarked;
