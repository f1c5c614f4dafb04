package dev.linewise.internal.format.xml;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.problem.Texts;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A format whose records are the elements that {@code tag} names, each with its own fields. */
public abstract class TagFormat extends Format {
  protected TagFormat(String name, List<String> suffixes) {
    super(name, suffixes, Option.TAG, Option.EXPLODE);
  }

  /** Refuses what can be no element's name, and so would match nothing. */
  @Override
  public void check(ReadOptions options) {
    for (String name : options.list(Option.TAG)) {
      if (name.isEmpty() || name.chars().anyMatch(c -> "<>/ \t\r\n".indexOf(c) >= 0)) {
        throw new UsageException(
            "tag holds "
                + Texts.quoted(name)
                + ", which is no element's name; give bare names, as in order or article,book");
      }
    }
  }

  @Override
  public final @Nullable Charset declaredCharset(byte[] head) {
    return Declaration.charset(head);
  }

  @Override
  public final Fields fields(ReadOptions options) {
    return Fields.PER_RECORD;
  }

  @Override
  public final Syntax open(Preamble top, ReadOptions options) {
    Declaration.refuseUnknownCharset(top, options);
    return openDeclared(top, options);
  }

  /** Opens a file whose charset is known. */
  protected abstract Syntax openDeclared(Preamble top, ReadOptions options);
}
