/**
 * @typedef {object} Turn is a timer whose real time has come.
 * @property {number} at when it is due on the paced clock
 * @property {() => void} run
 *
 * @typedef {object} Pace
 * @property {() => number} now
 * @property {(turn: Turn, leads: boolean) => boolean} holds reports whether the turn must wait, and then runs it
 *   later. One that leads moves the clock to its own time, and waits only for those that are due before it.
 * @property {(turn: Turn) => void} queue holds a turn until it is due
 * @property {(turn: Turn) => void} drop
 * @property {(ms: number) => Promise<void> | undefined} pass resolves when what has fallen due has run
 */

/**
 * Keeps the clock of the timers that no command waits for. It leaves out the time that
 * the machine takes over a command, so a page's ticking clock does not tick within one by chance.
 * @param {(task: () => void) => void} postTask
 * @param {() => () => void} keepBusy has settling wait until its result is called
 * @returns {Pace}
 */
function makePace(postTask, keepBusy) {
  const { Promise, reportError } = globalThis;
  /** @type {Turn[]} earliest first */
  const held = [];
  let time = 0;
  /** @type {Promise<void> | undefined} */
  let draining;

  const isDue = () => held.length > 0 && held[0].at <= time;

  /** Runs each turn that is due in a task of its own. */
  function drain() {
    if (draining || !isDue()) return draining;
    const rest = keepBusy();
    draining = new Promise((drained) => {
      postTask(function step() {
        if (!isDue()) {
          draining = undefined;
          rest();
          return drained();
        }
        try {
          held.shift().run();
        } catch (error) {
          reportError(error);
        }
        postTask(step);
      });
    });
    return draining;
  }

  return {
    now: () => time,
    holds(turn, leads) {
      if (!globalThis[Symbol.for("abtest.clock")]?.paced) return false;
      if (leads) time = Math.max(time, turn.at);
      if (turn.at <= time && !isDue()) return false;
      this.queue(turn);
      return true;
    },
    queue(turn) {
      held.splice(held.findLastIndex(({ at }) => at <= turn.at) + 1, 0, turn);
      drain();
    },
    drop(turn) {
      if (held.includes(turn)) held.splice(held.indexOf(turn), 1);
    },
    pass(ms) {
      time += ms;
      return drain();
    },
  };
}
