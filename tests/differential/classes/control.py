"""Live objects in conditions and loops, and the ways out of their scopes."""

from .builder import Topic

DEFINITIONS = {
    "Flag": """
    struct Flag {
      $Counted held;
      bool on;
      BOTH explicit operator bool() const { return note($m, on), on; }
    };""",
    "helper": """
    `|template <class T = unsigned> `BOTH void helper(unsigned in, unsigned &x, $Counted &given) {
      Counted own($effect);
      @object given
      @object own
      @exit return`| (void)$temporary`;
      $inner
      given = $object;
    }""",
    "Phases": """
    struct Phases {
      $Counted member;
      BOTH Phases(unsigned in, unsigned &x) : member($effect) {
        @object member
        @exit return;
        $inner
        member.v++;
      }
      BOTH ~Phases() {
        Counted last(member.v);
        if (last.v & `1|2`) return;
        last.v++;
      }
    };""",
}

LOOP_BODY = """
      @exit break;
      @exit continue;
      $Counted round($effect);
      @object round
      $inner
      x += $effect;
"""

STATEMENTS = [
    f"for (unsigned i = 0; `i < 3|i < 3 && $test|$Counted(i).v < 3`; `i++|i++, $temporary|i += 1 + ($test)`) {{{LOOP_BODY}}}",
    f"for ($Counted i(0); i.v < 1 + in % 3; i.v++) {{{LOOP_BODY}}}",
    # The step has no event, since g++ 12 wrongly destroys `go` before it.
    f"for (unsigned i = 0; $Flag go{{$pure, i < 2}}; i++) {{{LOOP_BODY}}}",
    f"unsigned turns = 0;\nwhile (`$Flag go{{$pure, turns++ < 2}}|$Flag{{$pure, turns++ < 2}}|turns++ < 3 && $test`) {{{LOOP_BODY}}}",
    f"unsigned laps = 0;\ndo {{{LOOP_BODY}}} while (`$Counted(++laps).v < 3|++laps < 3 && $test`);",
    """
    if (`$Flag f{$pure, bool($condition)}|$Counted c($effect); c.v & 1|$test|(void)$temporary; $test`) {
      $inner
      x += $effect;
    } else if ($test) {
      $inner
    }""",
    """
    switch (`$Counted s($effect); s.v|$temporary.get()|unsigned s = $effect; s` % 4) {
      @exit break;
      case 0: x += $effect;
      ? break;
      case 1: {
        $Counted chosen($effect);
        @object chosen
        $inner
      }
      ? break;
      default: (void)$temporary;
    }""",
    """
    {
      $Counted outer($effect);
      @object outer
      @exit goto done;
      {
        Counted deeper{$object};
        $inner
        if ($test) goto done;
      }
      x += $effect;
    }
    done: note($m, x);""",
    """
    unsigned tries = 0;
    again: $Counted attempt($effect);
    @object attempt
    $inner
    if (++tries < 3 && $test) goto again;""",
    "$Counted lent($effect);\n$helper(in, x, lent);\nx += lent.v;",
    "`$Phases phases(in, x);|$Phases{in, x};`\nnote($m, x);",
    "$Counted one($effect);\n@object one\n$inner\nCounted two = $object;\n@object two\n$inner\nx += $effect;",
]

TOPIC = Topic(DEFINITIONS, STATEMENTS)
