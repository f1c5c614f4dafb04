/** JSON documents, split like any other format. */
@NullMarked
package dev.linewise.internal.format.json;

import org.jspecify.annotations.NullMarked;
