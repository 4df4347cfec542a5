(* Each theorem has its statement as its type, and these are all the axioms behind them. *)
From Proofcheck Require Proofs Statements.

Definition everything :=

  let _ : Statements.square := Proofs.square in

  let _ : Statements.mean := Proofs.mean in

  let _ : Statements.x1__Admitted____ := Proofs.x1__Admitted____ in

  tt.

Print Assumptions everything.

(* Written by proofcheck export; checksum 038a55a671bed643 *)
