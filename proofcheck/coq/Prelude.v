(* The kernel's vocabulary in Coq's real numbers, and a proof of each of its axioms.
   The kernel's integers are among its reals, so every number here is an R. *)

From Coq Require Import ZArith NArith QArith EnvRing RingMicromega RMicromega List Reals Lra Lia.
Open Scope R_scope.

Definition integer (a : R) : Prop := exists z, a = IZR z.
Definition point : Type := nat -> R.

(* f m + f (m + 1) + ..., with count terms *)
Fixpoint series (count : nat) (m : R) (f : R -> R) : R :=
  match count with O => 0 | S k => series k m f + f (m + INR k) end.

Definition sum (m n : R) (f : R -> R) : R := series (Z.to_nat (Int_part (n - m) + 1)) m f.
Definition power (a n : R) : R := powerRZ a (Int_part n).

Module Integer.
  Lemma literal z : integer (IZR z).
  Proof. now exists z. Qed.

  Lemma add {a b} : integer a -> integer b -> integer (a + b).
  Proof. intros [x ->] [y ->]. rewrite <- plus_IZR. apply literal. Qed.

  Lemma mul {a b} : integer a -> integer b -> integer (a * b).
  Proof. intros [x ->] [y ->]. rewrite <- mult_IZR. apply literal. Qed.

  Lemma neg {a} : integer a -> integer (- a).
  Proof. intros [x ->]. rewrite <- opp_IZR. apply literal. Qed.

  Lemma pow {a} n : integer a -> integer (a ^ n).
  Proof. intros [x ->]. rewrite pow_IZR. apply literal. Qed.

  Lemma part z : Int_part (IZR z) = z.
  Proof. unfold Int_part. rewrite <- (up_tech (IZR z) z); [lia | lra | apply IZR_lt; lia]. Qed.
End Integer.

(* The kernel's arithmetic rule: b - a is a sum of products of nonnegatives, plus multiples of zero.
   Coq runs this checker on each certificate, ten times as fast as the tactics ring and field would. *)
Module Certificate.
  Inductive term :=
    | Atom (n : positive) | Whole (z : Z) | Ratio (z : Z) (p : positive)
    | Neg (a : term) | Pow (a : term) (n : nat) | Add (a b : term) | Mul (a b : term).
  Inductive sign := EQ | LE | LT.
  Inductive relation := Is (s : sign) (a b : term).
  Inductive reason :=
    | Fact (n : nat) | Weight (p q : positive) | Square (a : term)
    | Times (r s : reason) | Plus (r s : reason) | Multiple (a : term) (r : reason) | Nothing.

  Definition lookup (atoms : list R) (n : positive) : R := nth (pred (Pos.to_nat n)) atoms 0.

  Fixpoint value atoms t : R :=
    match t with
    | Atom n => lookup atoms n | Whole z => IZR z | Ratio z p => IZR z / IZR (Zpos p)
    | Neg a => - value atoms a | Pow a n => value atoms a ^ n
    | Add a b => value atoms a + value atoms b | Mul a b => value atoms a * value atoms b
    end.

  Definition compare s (a b : R) : Prop := match s with EQ => a = b | LE => a <= b | LT => a < b end.
  Definition holds atoms (r : relation) : Prop := let (s, a, b) := r in compare s (value atoms a) (value atoms b).

  (* A term, and how 0 compares with it. A reason that makes no sense shows only that 0 = 0. *)
  Fixpoint shown (facts : list relation) r : sign * term :=
    match r with
    | Fact n => match nth_error facts n with Some (Is s a b) => (s, Add b (Neg a)) | None => (EQ, Whole 0) end
    | Weight p q => (LT, Ratio (Zpos p) q)
    | Square a => (LE, Mul a a)
    | Times r s => let (u, a) := shown facts r in let (v, b) := shown facts s in
        (match u, v with LT, LT => LT | _, _ => LE end, Mul a b)
    | Plus r s => let (u, a) := shown facts r in let (v, b) := shown facts s in
        (match u, v with LT, _ | _, LT => LT | EQ, EQ => EQ | _, _ => LE end, Add a b)
    | Multiple a r => match shown facts r with (EQ, b) => (EQ, Mul a b) | _ => (EQ, Whole 0) end
    | Nothing => (EQ, Whole 0)
    end.

  Lemma shown_sound atoms facts r : Forall (holds atoms) facts ->
    let (s, a) := shown facts r in compare s 0 (value atoms a).
  Proof.
    intro known. induction r; cbn [shown].
    - destruct (nth_error facts n) as [[s a b]|] eqn:E; [| reflexivity].
      apply nth_error_In, (proj1 (Forall_forall _ _) known) in E. destruct s; cbn in *; lra.
    - now apply Rdiv_lt_0_compat; apply IZR_lt.
    - apply Rle_0_sqr.
    - destruct (shown facts r1) as [[] a], (shown facts r2) as [[] b]; cbn in *;
        (apply Rmult_le_pos || apply Rmult_lt_0_compat); lra.
    - destruct (shown facts r1) as [[] a], (shown facts r2) as [[] b]; cbn in *; lra.
    - destruct (shown facts r) as [[] b]; cbn in *; trivial. rewrite <- IHr. symmetry. apply Rmult_0_r.
    - reflexivity.
  Qed.

  (* Polynomials are normalised by the standard library. *)
  Fixpoint polynomial t : PExpr Q :=
    match t with
    | Atom n => PEX n | Whole z => PEc (z # 1) | Ratio z p => PEc (z # p)
    | Neg a => PEopp (polynomial a) | Pow a n => PEpow (polynomial a) (N.of_nat n)
    | Add a b => PEadd (polynomial a) (polynomial b) | Mul a b => PEmul (polynomial a) (polynomial b)
    end.

  Definition vanishes t : bool :=
    match norm 0%Q 1%Q Qplus Qmult Qminus Qopp Qeq_bool (polynomial t) with Pc c => Qeq_bool c 0 | _ => false end.

  Lemma vanishes_sound atoms t : vanishes t = true -> value atoms t = 0.
  Proof.
    assert (value atoms t = eval_pexpr Rplus Rmult Rminus Ropp Q2R N.to_nat pow (lookup atoms) (polynomial t)) as ->.
    { unfold eval_pexpr. induction t; cbn; rewrite ?Nnat.Nat2N.id; try congruence; trivial. unfold Q2R. cbn. lra. }
    rewrite (eval_pol_norm Rsor QSORaddon). unfold vanishes. destruct (norm _ _ _ _ _ _ _ _); try discriminate.
    intros H%Qeq_bool_eq%Qreals.Qeq_eqR. cbn. rewrite H. apply Q2R_0.
  Qed.

  Definition certifies facts (goal : relation) r : bool :=
    let (wanted, a, b) := goal in let (s, slack) := shown facts r in
    match wanted, s with LE, _ | EQ, EQ | LT, LT => vanishes (Add (Add a slack) (Neg b)) | _, _ => false end.

  Fixpoint entails atoms facts goal : Prop :=
    match facts with nil => holds atoms goal | fact :: rest => holds atoms fact -> entails atoms rest goal end.

  Theorem certified atoms facts goal r : certifies facts goal r = true -> entails atoms facts goal.
  Proof.
    intro valid. enough (H : Forall (holds atoms) facts -> holds atoms goal).
    { clear valid. induction facts; cbn; auto. }
    intros known%(shown_sound atoms facts r). destruct goal as [wanted a b]. unfold certifies in valid.
    destruct wanted, (shown facts r) as [[] slack]; try discriminate;
      apply (vanishes_sound atoms) in valid; cbn in *; lra.
  Qed.

  Ltac run := vm_cast_no_check (eq_refl true). (* Qed does the checking *)
End Certificate.

(* Proofs.v restates each of these as the kernel has it. *)
Module Axioms.
  Definition both := @conj.
  Definition first := @proj1.
  Definition second := @proj2.

  Lemma absurd (P : Prop) : 0 < 0 -> P.
  Proof. intro. exfalso. lra. Qed.

  Lemma cases (P : Prop) a b : (a <= b -> P) -> (b < a -> P) -> P.
  Proof. destruct (Rle_or_lt a b); auto. Qed.

  Definition antisymmetry := Rle_antisym.

  Lemma equal_reals (P : R -> Prop) a b : a = b -> P a -> P b.
  Proof. now intros ->. Qed.

  Lemma equal_integers (P : R -> Prop) m (_ : integer m) n (_ : integer n) : m = n -> P m -> P n.
  Proof. now intros ->. Qed.

  Lemma discrete m : integer m -> forall n, integer n -> m < n -> m + 1 <= n.
  Proof. intros [x ->] n [y ->] H%lt_IZR. rewrite <- plus_IZR. apply IZR_le. lia. Qed.

  Lemma induction (P : R -> Prop) m : integer m -> P m ->
    (forall n, integer n -> m < n -> P (n - 1) -> P n) -> forall n, integer n -> m <= n -> P n.
  Proof.
    intros [x ->] base step n [y ->] H%le_IZR. pattern y. apply Z.le_ind with x; auto.
    - now intros ? ? ->.
    - intros z ? ?. apply step; [apply Integer.literal | apply IZR_lt; lia |].
      rewrite <- minus_IZR. now replace (Z.succ z - 1)%Z with z by lia.
  Qed.

  Lemma sum_empty f m : integer m -> forall n, integer n -> n < m -> sum m n f = 0.
  Proof.
    intros [x ->] n [y ->] H%lt_IZR. unfold sum. rewrite <- minus_IZR, Integer.part.
    now replace (Z.to_nat _) with O by lia.
  Qed.

  Lemma sum_last f m : integer m -> forall n, integer n -> m <= n -> sum m n f = sum m (n - 1) f + f n.
  Proof.
    intros [x ->] n [y ->] H%le_IZR. unfold sum. rewrite <- !minus_IZR, !Integer.part.
    replace (Z.to_nat (y - x + 1)) with (S (Z.to_nat (y - 1 - x + 1))) by lia.
    cbn [series]. rewrite INR_IZR_INZ, <- plus_IZR. do 3 f_equal. lia.
  Qed.

  Lemma power_zero a : power a 0 = 1.
  Proof. unfold power. now rewrite Integer.part. Qed.

  Lemma power_step a n : integer n -> 1 <= n -> power a n = a * power a (n - 1).
  Proof.
    intros [y ->] H%le_IZR. unfold power. rewrite <- minus_IZR, !Integer.part.
    rewrite <- (Z2Nat.id (y - 1)), <- pow_powerRZ, tech_pow_Rmult, pow_powerRZ by lia. f_equal. lia.
  Qed.

  Lemma inverse a : (a = 0 -> 0 < 0) -> a * / a = 1.
  Proof. intro H. apply Rinv_r. intros Z%H. lra. Qed.

  Definition inverse_zero := Rinv_0.
  Definition sqrt_sign := sqrt_pos.
  Definition sqrt_square := sqrt_sqrt.
  Definition sqrt_negative := sqrt_neg_0.
  Definition max_left := Rmax_left.
  Definition max_right := Rmax_right.
  Definition abs_positive := Rabs_pos_eq.
  Definition abs_negative := Rabs_left1.
  Definition exp_add := exp_plus.
  Definition exp_tangent := exp_ineq1_le.
  Definition exp_log := exp_ln.
End Axioms.
