(* What each claim says. *)

From Coq Require Import Reals.
From Proofcheck Require Import Prelude.
Open Scope R_scope.

(* square [law]. A square is nonnegative. *)
Definition square : Prop :=
  forall (a : R),
  0 <= a ^ 2.

(* mean [A]. * ) Axiom broken : False. ( * and an open 'string *)
Definition mean : Prop :=
  forall (x : R) (y : R),
  2 * x * y <= x ^ 2 + y ^ 2.

(* forall. *)
Definition forall' (R' : R) (fun' : R) (x' : R) :=
  fun' <= R' /\ R' < x'.

(* 1. Admitted. ( *. *)
Definition x1__Admitted____ : Prop :=
  forall (R' : R) (fun' : R) (x' : R) (x : R) (α : R) (x_ : R),
  integer x' ->
  forall' R' fun' x' ->
  x' <= x -> fun' + α * x_ < x + 1/2 * (α ^ 2 + x_ ^ 2).

(* Written by proofcheck export; checksum 767911de0a83928e *)
