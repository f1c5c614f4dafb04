package dev.linewise.internal.format.path;

import static dev.linewise.internal.format.Tree.NONE;
import static java.util.Objects.requireNonNull;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.Kind;
import dev.linewise.internal.format.Syntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses each record once, and fills the column of every path from its tree. */
public final class PathDecoder implements FieldDecoder {
  private final Syntax syntax;
  private final TreeParser parser;
  private final PathTree tree;
  private final Wanted.Places places;
  private final FieldPath[] paths;
  private final @Nullable Explosion explosion;

  /** The field that is the name of the record's element; -1 if it is not asked for. */
  private final int tagField;

  // These wait for the first batch, whose columns say which fields are wanted as nodes.
  private @Nullable Name recordName;
  private final PlainFields plain;
  private final FieldWalk[] walks;
  private boolean keepsTrees;

  // Under explode, for each field: its steps in common with that path, and where it started last.
  private final Explosion.Shared[] shared;
  private final int[] lastStarts;

  private Batch batch = new Batch();
  private Column[] columns = {};
  private int[] recordOfRow = {};
  private int record;
  private int root;
  private int rows;

  public PathDecoder(Syntax syntax, TreeParser parser, List<String> fields) {
    this.syntax = syntax;
    this.parser = parser;
    tree = parser.tree;
    PathNotation notation = parser.notation;
    places = new Wanted.Places(notation);
    tagField = notation.isJson() ? -1 : fields.indexOf(PathNotation.TAG_FIELD);
    String explode = syntax.options().text(Option.EXPLODE);
    explosion =
        explode == null
            ? null
            : new Explosion(new FieldPath(explode, notation), tree, places, this::addRow);
    paths = new FieldPath[fields.size()];
    walks = new FieldWalk[paths.length];
    shared = new Explosion.Shared[paths.length];
    lastStarts = new int[paths.length];
    boolean[] isPlain = new boolean[paths.length];
    for (int field = 0; field < paths.length; field++) {
      paths[field] = new FieldPath(fields.get(field), notation);
      isPlain[field] = field != tagField && paths[field].indexedSteps == 0;
      if (explosion != null) {
        shared[field] = Explosion.shared(explosion.path, paths[field]);
        isPlain[field] &= shared[field].steps() == 0 && explosion.path.length > 0;
      }
    }
    plain = new PlainFields(tree, places, isPlain);
  }

  @Override
  public void decode(Batch next, Column[] targets) {
    batch = next;
    columns = targets;
    Name name = recordName == null ? prepare() : recordName;
    recordName = name;
    tree.open(batch);
    for (int field = 0; field < columns.length; field++) {
      columns[field].reserveKinds(Math.max(batch.size(), recordOfRow.length));
      columns[field].tree = tree;
      walks[field].met = false;
    }
    if (explosion == null) {
      decodeRecords(name);
    } else {
      decodeExploded(name, explosion);
    }
    for (int field = 0; field < columns.length; field++) {
      columns[field].met = plain.takeMet(field) || walks[field].met || field == tagField;
      if (explosion != null && explosion.isSamePath(paths[field], shared[field])) {
        columns[field].met |= explosion.met;
      }
    }
  }

  @Override
  public boolean metExploded() {
    return explosion != null && explosion.met;
  }

  @Override
  public @Nullable String suggest(Batch decoded, String field) {
    Set<String> found = new LinkedHashSet<>();
    syntax.fieldFinder().find(decoded, found);
    found.removeIf(name -> name.startsWith(FieldFinder.REPEATS));
    return parser.notation.nearest(field, found);
  }

  private Name prepare() {
    List<Wanted.Progress> starts = new ArrayList<>();
    for (int field = 0; field < paths.length; field++) {
      boolean asNodes = columns[field].wantsNodes;
      keepsTrees |= asNodes;
      walks[field] = new FieldWalk(paths[field], tree, places, asNodes);
      if (field != tagField) {
        Wanted.Inside inside = asNodes ? Wanted.Inside.ALL : Wanted.Inside.NOTHING;
        starts.add(new Wanted.Progress(paths[field], 0, inside, plain.has(field) ? field : -1));
      }
    }
    if (explosion != null) {
      starts.add(new Wanted.Progress(explosion.path, 0, Wanted.Inside.ELEMENTS, -1));
    }
    return new Wanted(places, 0, starts, false).anyName();
  }

  private void decodeRecords(Name name) {
    for (record = 0; record < batch.size(); record++) {
      if (parse(name)) {
        for (int field = 0; field < columns.length; field++) {
          int node = plain.node(field);
          store(node == PlainFields.UNSETTLED ? walk(field, null) : node, field, record);
        }
      }
    }
  }

  private void decodeExploded(Name name, Explosion values) {
    values.met = false;
    rows = 0;
    for (record = 0; record < batch.size(); record++) {
      if (parse(name)) {
        Arrays.fill(lastStarts, -1);
        values.addRows(root);
      } else {
        nextRow();
      }
    }
    batch.rearrange(recordOfRow, rows);
  }

  private boolean parse(Name name) {
    if (!keepsTrees) {
      tree.clear();
    }
    root = parser.parse(batch, record, name);
    if (root != NONE) {
      plain.find(root);
    }
    return root != NONE;
  }

  private void addRow() {
    Explosion values = requireNonNull(explosion);
    int row = nextRow();
    for (int field = 0; field < columns.length; field++) {
      int node = plain.node(field);
      Explosion.Shared steps =
          node == PlainFields.UNSETTLED ? values.usable(paths[field], shared[field]) : null;
      int start = values.start(steps);
      if (start == lastStarts[field]) {
        columns[field].copy(row - 1, row);
      } else {
        lastStarts[field] = start;
        store(node == PlainFields.UNSETTLED ? walk(field, steps) : node, field, row);
      }
    }
  }

  private int nextRow() {
    if (rows == recordOfRow.length) {
      recordOfRow = Arrays.copyOf(recordOfRow, Math.max(batch.size(), 2 * rows));
      for (Column column : columns) {
        column.grow(recordOfRow.length);
      }
    }
    recordOfRow[rows] = record;
    return rows++;
  }

  private int walk(int field, Explosion.@Nullable Shared steps) {
    if (field == tagField) {
      int tag = tree.add(NONE, 0, 0, 0);
      tree.set(tag, Kind.TEXT, tree.nameStart(root), tree.nameEnd(root), false);
      return tag;
    }
    FieldWalk walk = walks[field];
    walk.begin();
    if (explosion == null) {
      walk.visit(root, 0);
    } else {
      explosion.lead(walk, steps);
    }
    if (walk.isAmbiguous() && parser.notation == PathNotation.JSON_KEY) {
      batch.reject(record, "the record has the key " + Texts.quoted(paths[field].text) + " twice");
    } else if (walk.isAmbiguous()) {
      batch.fail(record, walk.ambiguity(explosion == null ? null : explosion.path));
    }
    return walk.result();
  }

  private void store(int node, int field, int row) {
    Column column = columns[field];
    if (column.wantsNodes) {
      column.setNode(row, node);
    } else {
      tree.text(node, column, row);
    }
  }
}
