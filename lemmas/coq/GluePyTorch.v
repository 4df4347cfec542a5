(* The bound for PyTorch in Plain.v follows from the generated theorem, with F the whole space.
   The run that meets its hypotheses has linear losses, and D is as far as it happens to go. *)

From Coq Require Import Reals Lra Lia.
From Proofcheck Require Statements Proofs.
From Proofcheck Require Import Prelude Plain Counting.
Import Plain.PyTorch.
Open Scope R_scope.

Lemma sum_le n f h : (forall i, (1 <= i <= n)%nat -> f i <= h i) -> sum n f <= sum n h.
Proof.
  induction n as [| n earlier]; intro H; cbn; [lra |].
  apply Rplus_le_compat; [apply earlier; intros |]; apply H; lia.
Qed.

(* The kernel's theorem allows any projection. Here the target itself is allowed, so it is the nearest. *)
Lemma nearest {r : run} (valid : amsgrad) t (p : vector) : round t ->
  let distance p := sum d (fun i => denom t i * (p i - (param t i - step_size t * exp_avg t i / denom t i)) ^ 2) in
  distance (param (S t)) <= distance p.
Proof.
  intro. apply sum_le. intros i ?. apply Rmult_le_compat_l.
  - apply Rplus_le_le_0_compat; [| apply valid]. unfold Rdiv. rewrite <- sqrt_inv. apply Rmult_le_pos; apply sqrt_pos.
  - rewrite <- (update valid), Rminus_diag_eq, pow_i by auto. apply pow2_ge_0.
Qed.

Theorem regret_pytorch : Plain.PyTorch.regret_pytorch.
Proof.
  intros r valid. destruct (sizes valid) as [? ?], (parameters valid) as (? & ? & ?). eapply same_claim.
  - apply (Proofs.regret_pytorch D (fun _ => True) G (INR T) (fun _ => beta1) beta1 beta2 coord (INR d) (lift loss) eps
      (lift lr) (lift2 grad) (lift2 exp_avg) mix u (lift2 exp_avg_sq) (lift2 max_exp_avg_sq) (lift param));
      try apply integer_INR; Statements.expand; apart.
    all: try (now apply (le_INR 1)); try (now apply valid); try (cbn [exp_avg exp_avg_sq]; lra).
    + easy.
    + intros p _. eapply same_bound; [eapply (subgradient valid _ p); eassumption | alike ..].
    + apply Rmax_comm.
    + intros p _. eapply same_bound; [eapply (nearest valid _ p); eassumption | apply same_sum; intro; now count ..].
    + intros t whole late. assert (early : 1 <= t) by lra. intro due. revert t whole early due late.
      each t. intros ?%(INR_le 2). count. apply valid. lia.
  - Statements.expand. unfold regret. alike.
  - Statements.expand. unfold L. alike.
Qed.

Lemma finitely_many_bounded n (P : nat -> R -> Prop) : (forall k a c, P k a -> a <= c -> P k c) ->
  (forall k, exists a, P k a) -> exists a, forall k, (1 <= k <= n)%nat -> P k a.
Proof.
  intros larger each. induction n as [| n [a earlier]]; [exists 0; lia |].
  destruct (each (S n)) as [c ?]. exists (Rmax a c). intros k ?. destruct (Nat.eq_dec k (S n)) as [-> |].
  - eauto using Rmax_r.
  - apply (larger k a); [apply earlier; lia | apply Rmax_l].
Qed.

Section Defaults.
  Variables (rounds dimension : nat) (slope : nat -> vector).

  Definition defaults path width : run := {|
    T := rounds; d := dimension; loss t p := sum dimension (fun i => slope t i * p i);
    param := path; grad := slope; u _ := 0;
    lr _ := 1 / 1000; beta1 := 9 / 10; beta2 := 999 / 1000; eps := 1 / 10 ^ 8; D := width; G := 1 |}.

  (* A step depends on the gradients alone, so any path will do to compute it. *)
  Fixpoint path t i :=
    let _ := defaults slope 0 in match t with O => 0 | S s => path s i - step_size s * exp_avg s i / denom s i end.
End Defaults.

Theorem pytorch_not_vacuous : Plain.PyTorch.pytorch_not_vacuous.
Proof.
  intros rounds dimension slope ? ? ?. set (x := path rounds dimension slope).
  destruct (finitely_many_bounded rounds (fun t a => forall i, (1 <= i <= dimension)%nat -> Rabs (x t i - 0) <= a))
    as [width near].
  - eauto using Rle_trans.
  - intro t. apply (finitely_many_bounded dimension (fun i a => Rabs (x t i - 0) <= a));
      eauto using Rle_trans, Rle_refl.
  - exists (defaults rounds dimension slope x width). split; [| now repeat split].
    split; cbn [defaults T d loss param grad u lr beta1 beta2 eps D G]; auto; intros; try lra.
    generalize (x t). clear. intro. induction dimension; cbn [sum]; lra.
Qed.
