(* The lower bound in Plain.v. The generated theorem assumes an adversary, and this plays it against the learner. *)

From Coq Require Import Reals List Lra Lia.
From Proofcheck Require Statements Proofs.
From Proofcheck Require Import Prelude Plain Counting.
Open Scope R_scope.

Definition sign a := if Rle_dec 0 a then 1 else -1.

Lemma sign_cases a : (0 <= a -> sign a = 1) /\ (a < 0 -> sign a = -1).
Proof. unfold sign. destruct Rle_dec; lra. Qed.

Section Game.
  Variables (rounds D G : R) (learner : list vector -> vector).

  Definition reply t (past : list vector) (walk : vector) i :=
    sign (2 * learner past i / D + walk i * (3 * rounds + 6 * INR t - 2 + -2 * walk i ^ 2) / sqrt (3 * rounds) ^ 3).

  (* The gradients of the first t rounds, and the sum of their signs. *)
  Fixpoint game t : list vector * vector :=
    match t with
    | O => (nil, fun _ => 0)
    | S s => let sigma := reply t (fst (game s)) (snd (game s)) in
             (fst (game s) ++ (fun i => G * sigma i) :: nil, fun i => snd (game s) i + sigma i)
    end.

  Definition sigma t := reply t (fst (game (pred t))) (snd (game (pred t))).
  Definition gradient t : vector := fun i => G * sigma t i.

  Lemma history t : map gradient (seq 1 t) = fst (game t).
  Proof. induction t as [| t earlier]; trivial. now rewrite seq_S, map_app, earlier. Qed.
End Game.

Theorem regret_lower_bound : Plain.regret_lower_bound.
Proof.
  intros T d D G learner ?%(le_INR 1) ?%(le_INR 1) ? ? _.
  set (g := gradient (INR T) D G learner). set (walk t := snd (game (INR T) D G learner t)).
  set (u i := if Rle_dec 0 (walk T i) then - D / 2 else D / 2). exists g, u. split; [| split].
  - intros t i _. apply Rabs_le. unfold g, gradient, sigma, reply, sign. destruct Rle_dec; lra.
  - intros i _. apply Rabs_le. unfold u. destruct Rle_dec; lra.
  - intro x. eapply same_claim; [| reflexivity |].
    + apply (Proofs.regret_lower_bound D G (INR T) coord (INR d) (linear d (lift2 g)) (lift2 g)
        (lift2 (sigma (INR T) D G learner)) u (lift2 walk) (lift x)); try apply integer_INR; Statements.expand.
      * now split.
      * reflexivity.
      * do 2 (split; trivial). each i. split; [now count |]. each t. count.
        unfold x, g. replace (S t - 1)%nat with t by lia. rewrite history. repeat split; apply sign_cases.
      * each i. count. unfold u. destruct Rle_dec; lra.
    + Statements.expand. alike.
Qed.
