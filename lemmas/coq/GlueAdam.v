(* Adam's linear regret in Plain.v. The generated theorem assumes a long enough period, and this finds one. *)

From Coq Require Import Reals Lra Lia.
From Proofcheck Require Statements Proofs.
From Proofcheck Require Import Prelude Plain Counting.
Open Scope R_scope.

Lemma times_power_bounded s n : 0 <= s < 1 -> (1 - s) * INR n * s ^ n <= 1 - s ^ n.
Proof.
  intro. induction n; [cbn; lra |]. rewrite S_INR. cbn [pow].
  assert (0 <= s ^ n) by (apply pow_le; lra). pose proof (pow_incr s 1 n ltac:(lra)) as small. rewrite pow1 in small.
  assert (s * s ^ n <= 1) by nra. nra.
Qed.

Lemma times_power_vanishes a e : 0 <= a < 1 -> 0 < e -> exists n, (1 <= n)%nat /\ INR n * a ^ n <= e.
Proof.
  intros. set (s := sqrt a). assert (square : s * s = a) by (apply sqrt_sqrt; lra).
  assert (range : 0 <= s < 1) by (pose proof (sqrt_pos a : 0 <= s); nra).
  destruct (pow_lt_1_zero s ltac:(apply Rabs_def1; lra) ((1 - s) * e) ltac:(nra)) as [n small].
  exists (S n). split; [lia |]. rewrite <- square, Rpow_mult_distr.
  destruct (Rabs_def2 _ _ (small (S n) ltac:(lia))) as [? _].
  pose proof (times_power_bounded s (S n) range). pose proof (pow_le s (S n) (proj1 range)).
  apply Rmult_le_reg_l with (1 - s); nra.
Qed.

(* A spike is forgotten in K rounds, and the period P is at least c times as long. *)
Lemma long_period beta1 beta2 c : 0 <= beta1 < sqrt beta2 -> sqrt beta2 < 1 -> 0 <= beta2 ->
  exists K P, (1 <= K <= P)%nat /\ INR K * c <= INR P /\
              beta1 ^ K * (2 * INR P + 1) <= 1 / 2 /\ beta2 ^ K * (2 * INR P) ^ 2 <= 1.
Proof.
  intros. set (n := Z.to_nat (up c)).
  assert (c < INR n) by (rewrite INR_IZR_INZ; apply Rlt_le_trans with (1 := proj1 (archimed c)), IZR_le; lia).
  pose proof (pos_INR n).
  destruct (times_power_vanishes (sqrt beta2) (/ (6 * INR (S n)))) as (K & ? & small);
    [lra | rewrite S_INR; apply Rinv_0_lt_compat; lra |].
  apply (Rmult_le_compat_r (6 * INR (S n))) in small; [rewrite Rinv_l in small |]; try (rewrite S_INR; lra).
  exists K, (K * S n)%nat. pose proof (le_INR 1 (K * S n) ltac:(nia) : 1 <= _) as late.
  assert (forgotten : sqrt beta2 ^ K * INR (K * S n) <= 1 / 6) by (rewrite mult_INR; lra).
  split; [nia |]. split; [rewrite mult_INR, S_INR; pose proof (pos_INR K); nra |].
  pose proof (pow_le beta1 K ltac:(lra)). pose proof (pow_incr beta1 (sqrt beta2) K ltac:(lra)).
  split; [nra |]. rewrite <- (sqrt_sqrt beta2), Rpow_mult_distr by trivial.
  assert (0 <= sqrt beta2 ^ K * INR (K * S n)) by nra. nra.
Qed.

Definition spikes P t := if Nat.eq_dec (t mod P) 0 then 2 * INR P else -1.

Lemma spikes_recur P t : (1 <= P)%nat -> (1 <= t)%nat ->
  (INR t < INR P -> spikes P t = -1) /\ (INR t = INR P -> spikes P t = 2 * INR P) /\
  (INR P < INR t -> spikes P t = spikes P (index (INR t - INR P))).
Proof.
  intros. unfold spikes. repeat split.
  - intros ?%INR_lt. rewrite Nat.mod_small by trivial. destruct Nat.eq_dec; trivial; lia.
  - intros ->%INR_eq. now rewrite Nat.mod_same by lia.
  - intros ?%INR_lt. rewrite <- minus_INR, index_INR, <- (Nat.mod_add (t - P) 1 P) by lia.
    now replace (t - P + 1 * P)%nat with t by lia.
Qed.

Lemma minimum_by_maximum a c : Rmin a c = - Rmax (- a) (- c).
Proof. now rewrite <- Ropp_Rmin, Ropp_involutive. Qed.

Theorem adam_linear_regret : Plain.Adam.adam_linear_regret.
Proof.
  intros alpha beta1 beta2 eps ? range ? ?.
  assert (0 < beta2) by (apply Rnot_le_lt; intros zero%sqrt_neg_0; lra).
  assert (beta2 < 1) by (rewrite <- (sqrt_sqrt beta2); nra).
  assert (beta1 / sqrt beta2 < 1) by (apply Rmult_lt_reg_r with (sqrt beta2); [| field_simplify]; lra).
  destruct (long_period beta1 beta2 (1 + 9 * / ((1 - beta1 / sqrt beta2) * sqrt (1 - beta2))))
    as (K & P & ? & ? & ? & ?); try lra.
  set (g := spikes P). exists g, (2 * INR P + 1). split.
  { intro. pose proof (pos_INR P). apply Rabs_le. unfold g, spikes. destruct Nat.eq_dec; lra. }
  intro N. exists (S N * P)%nat. split; [nia |]. eapply same_claim; [| reflexivity |].
  - apply (Proofs.adam_linear_regret (INR K) (INR P) (INR (S N * P)) alpha (fun t => alpha / sqrt t) (fun _ => beta1)
      beta1 beta2 coord (INR 1) (linear 1 (fun t _ : R => g (index t))) eps (fun t _ => g (index t))
      (fun t _ => Adam.m beta1 g (index t)) (INR (S N)) (fun _ => -1) (fun t _ => Adam.v beta2 g (index t))
      (fun t _ => Adam.x alpha beta1 beta2 eps g (index t))); try apply integer_INR; Statements.expand; apart.
    all: try (apply (le_INR 1); nia).
    + cbn [Adam.x]. unfold Adam.clip. now rewrite minimum_by_maximum.
    + apply spikes_recur; lia.
    + apply spikes_recur; lia.
    + apply spikes_recur; lia.
    + apply mult_INR.
  - Statements.expand. apply same_sum. intro t. count.
    rewrite !(same_sum 1 _ _ (fun _ => eq_refl)). cbn [sum]. lra.
Qed.
