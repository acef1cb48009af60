//! A game as its two players see it: who acts, and who has done what.

use super::{Action, Cell, Choice, Game, IllegalMove, Mark, Turn};

impl Game {
    /// The seat that must act, until the game is over. Ask this, not [`turn`](Game::turn), whom
    /// to wait for: an opening rule may have one seat put down the other's mark.
    pub fn to_act(&self) -> Option<Mark> {
        (!self.is_over()).then(|| self.opening.seat_to_act(self.moves().len()))
    }

    /// What the seat to act must choose from. While there is anything, no move is legal.
    pub fn choices(&self) -> &'static [Choice] {
        self.opening.choices(self.moves().len())
    }

    /// The marks that the seat to act has yet to place before the other seat chooses.
    pub fn to_place(&self) -> impl ExactSizeIterator<Item = Mark> + use<> {
        let ply = self.moves().len();
        (ply..ply + self.opening.stones_to_place(ply)).map(Mark::of_ply)
    }

    /// Makes a move or a choice for the seat to act. An illegal one changes nothing.
    pub fn act(&mut self, action: Action) -> Result<(), IllegalMove> {
        match action {
            Action::Move(cell) => self.play(cell),
            Action::Choose(choice) if self.choices().contains(&choice) => {
                self.opening.chosen.push(choice);
                Ok(())
            }
            Action::Choose(_) => Err(IllegalMove::NoSuchChoice),
        }
    }

    /// This game after `moves`, with each of `chosen` made where a choice falls due.
    pub fn followed_by(mut self, moves: &[Cell], chosen: &[Choice]) -> Result<Game, IllegalMove> {
        let mut choices = chosen.iter().copied().map(Action::Choose);
        for &cell in moves {
            if !self.choices().is_empty() {
                self.act(choices.next().ok_or(IllegalMove::ChoiceDue)?)?;
            }
            self.play(cell)?;
        }
        choices.try_for_each(|choice| self.act(choice)).map(|()| self)
    }

    /// Whether the game began with stones to place and a side to choose.
    pub fn has_opening(&self) -> bool {
        !self.opening.is_free()
    }

    /// The choices so far.
    pub fn chosen(&self) -> &[Choice] {
        &self.opening.chosen
    }

    /// Whether a choice has put each player in the seat that the other began in.
    pub fn is_exchanged(&self) -> bool {
        self.opening.is_exchanged()
    }

    /// The moves that the game [started from](Game::starting_from).
    pub fn preset(&self) -> &[Cell] {
        &self.moves()[..self.opening.preset]
    }

    /// All that the players have done, in order.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = Turn> {
        let move_at = |ply| {
            let action = Action::Move(*self.moves().get(ply)?);
            Some(Turn { by: self.opening.mover_of(ply)?, ply, action })
        };
        (self.opening.preset..=self.moves().len())
            .flat_map(move |ply| [self.opening.choice_at(ply), move_at(ply)])
            .flatten()
    }

    /// Whether the player in this seat has moved or chosen.
    pub fn has_acted(&self, seat: Mark) -> bool {
        self.turns().any(|turn| turn.by == seat)
    }

    /// Whether each player has moved or chosen.
    pub fn is_under_way(&self) -> bool {
        Mark::BOTH.into_iter().all(|seat| self.has_acted(seat))
    }

    /// The game as it stood before the last move or choice of `asker`, if there is one.
    pub fn taken_back(&self, asker: Mark) -> Option<Game> {
        let undone = self.turns().rfind(|turn| turn.by == asker)?;
        let is_choice = |turn: &Turn| matches!(turn.action, Action::Choose(_));
        let choices_kept = self.turns().take_while(|&turn| turn != undone).filter(is_choice);
        let mut earlier = Game::from_moves(self.variant(), &self.moves()[..undone.ply]).ok()?;
        earlier.opening = self.opening.clone();
        earlier.opening.chosen.truncate(choices_kept.count());
        Some(earlier)
    }
}
