/** JSON documents and JSON Lines. */
@NullMarked
package dev.linewise.internal.format.json;

import org.jspecify.annotations.NullMarked;
